// The current selections, with Back, Forward and Clear.
import { button, element, formatCount, iconButton, redraw } from '../widgets/dom.js';

const VALUES_NAMED = 3;

export function mountSelectionBar(host, session, sheet) {
  const back = iconButton('back', 'Back', () => session.act('Back'));
  const forward = iconButton('forward', 'Forward', () => session.act('Forward'));
  const clear = button('Clear all', () => session.act('ClearAll'));
  const chips = element('ul', { ariaLive: 'polite' });

  function drawChip({ name, locked, count, total, values }) {
    const act = (method) => () => session.actOnField(name, method);
    const summary =
      count > VALUES_NAMED || !count
        ? `${formatCount(count)} of ${formatCount(total)}`
        : values.join(', ');
    const title = values.join('\n') + (count > values.length ? '\n…' : '');
    return element(
      'li.chip',
      { dataset: { field: name, locked } },
      element(
        'button.plain',
        { title, onclick: () => sheet.show(name).focus() },
        element('bdi', {}, name),
        element('b', {}, summary),
      ),
      locked
        ? iconButton('locked', `Unlock ${name}`, act('Unlock'))
        : iconButton('unlocked', `Lock ${name}`, act('Lock')),
      !locked && iconButton('close', `Clear ${name}`, act('Clear')),
    );
  }

  host.append(back, forward, clear, chips);
  session.follow('selections', () => {
    const { selections } = session;
    back.disabled = !selections.back;
    forward.disabled = !selections.forward;
    clear.disabled = selections.fields.every(({ locked }) => locked);
    const none = element('li.none', {}, 'Nothing is selected. Click any value.');
    redraw(chips, ...(selections.fields.length ? selections.fields.map(drawChip) : [none]));
  });
}
