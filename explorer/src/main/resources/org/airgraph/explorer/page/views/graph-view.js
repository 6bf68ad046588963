// The hypergraph of the current selection.
import { reportRefusal } from '../engine/session.js';
import { dropDown, element, labelled } from '../widgets/dom.js';
import { picture } from './picture.js';

export function graphView(session) {
  const onchange = () => graph.update();
  const sizes = [40, 80, 150, 300, 1000].map((nodes) => [nodes, `${nodes} nodes`]);
  const size = dropDown(sizes, {
    value: 80,
    ariaLabel: 'Most nodes',
    title: 'A larger graph is folded',
    onchange,
  });
  const colour = dropDown(
    [
      ['table', 'Colour by table'],
      ['state', 'Colour by state'],
    ],
    { ariaLabel: 'Colours', onchange },
  );
  const outline = element('input', { type: 'checkbox', onchange });
  const shared = element('input', { type: 'checkbox', onchange });
  const excluded = element('input', { type: 'checkbox', onchange });

  const options = () => ({
    maxNodes: Number(size.value),
    colourBy: colour.value,
    outline: outline.checked,
    sharedOnly: shared.checked,
    excluded: excluded.checked,
  });

  async function select({ id, kind, state }) {
    if (kind === 'atom') reportRefusal(await session.act('SelectId', id, state === 'selected'));
  }

  const graph = picture(session, options, select);
  const toolbar = element(
    'div.toolbar',
    {},
    size,
    colour,
    labelled('Outline', outline),
    labelled('Shared', shared),
    labelled('Excluded', excluded),
    ...graph.controls,
  );
  return { element: element('div.view', {}, toolbar, graph.element), update: graph.update };
}
