// The table viewer: a picture of the model, its links, and the columns of each table and role.
import { counted, element, formatCount } from '../widgets/dom.js';
import { picture } from './picture.js';

function table(caption, headings, rows) {
  const row = (tag, texts) => element('tr', {}, ...texts.map((text) => element(tag, {}, text)));
  return element(
    'table',
    {},
    element('caption', {}, caption),
    element('thead', {}, row('th', headings)),
    element('tbody', {}, ...rows.map((texts) => row('td', texts))),
  );
}

function drawLinks({ links }) {
  if (!links.length) return element('p.empty', {}, 'No tables are linked.');
  const end = ({ table, columns }) => `${table}.${columns.join('+')}`;
  const rows = links.map(({ from, to, role }) => [end(from), end(to), role ?? '']);
  return table(counted(links.length, 'link'), ['From', 'To', 'Role'], rows);
}

function drawTable(session, { name, table: source, rows, columns }) {
  const role = name === source ? '' : `, a role of ${source}`;
  const describe = ({ name, field, distinct, nulls }) => {
    const { kind, key } = session.field(field);
    return [name, field, key ? `${kind}, key` : kind, formatCount(distinct), formatCount(nulls)];
  };
  const headings = ['Column', 'Field', 'Kind', 'Distinct', 'Blank'];
  return table(`${name}${role} · ${counted(rows, 'record')}`, headings, columns.map(describe));
}

export function modelView(session) {
  const diagram = picture(session, () => ({ model: true }));
  const tables = element('div.model', { tabIndex: 0 });
  const toolbar = element('div.toolbar', {}, ...diagram.controls);

  function update() {
    const { model } = session;
    tables.replaceChildren(
      drawLinks(model),
      ...model.tables.map((each) => drawTable(session, each)),
    );
    diagram.update();
  }

  return { element: element('div.view', {}, toolbar, diagram.element, tables), update };
}
