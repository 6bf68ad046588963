// The possible records of a table, or the relation that the links derive over chosen fields.
import { CELLS_PER_CALL } from '../engine/connection.js';
import { largestTable } from '../selecting/first-screen.js';
import { button, counted, dropDown, element, formatCount, redraw } from '../widgets/dom.js';
import { Grid, TABLE_FORMATS } from '../widgets/grid.js';
import { downloadButton } from '../widgets/menu.js';

/** The choice of source that no table can be named. */
const RELATION = '';

/** GetRows, in as many calls as a wide table needs. */
async function getRows(session, source, top, height) {
  const columns =
    source.fields ?? session.model.tables.find(({ name }) => name === source.table)?.columns;
  const step = Math.max(1, Math.floor(CELLS_PER_CALL / (columns?.length ?? 1)));
  const calls = [];
  for (let done = 0; done < height; done += step) {
    calls.push(session.ask('GetRows', source, top + done, Math.min(step, height - done)));
  }
  const pages = (await Promise.all(calls)).map(({ qRows }) => qRows);
  return { ...pages.at(-1), rows: pages.flatMap(({ rows }) => rows) };
}

export function rowsView(session) {
  const controls = element('div.controls');
  const count = element('span.count', { role: 'status' });
  const grid = new Grid(session, 'Rows', read);
  let table = largestTable(session.model).name;
  let fields = [];

  const source = () => (table === RELATION ? { fields } : { table });

  async function read(top, height) {
    count.textContent = '';
    if (table === RELATION && !fields.length) {
      return {
        columns: [],
        total: 0,
        rows: [],
        hint: 'Add fields from any tables to see how they combine.',
      };
    }
    const qRows = await getRows(session, source(), top, height);
    const reached = top + qRows.rows.length;
    count.textContent =
      qRows.total === null ? `${formatCount(reached)} rows or more` : counted(qRows.total, 'row');
    return {
      columns: qRows.columns.map((title, column) => ({ title, field: qRows.fields[column] })),
      // A relation's length is known only at its end, so there is always a little more to scroll.
      total: qRows.total ?? reached + height,
      rows: qRows.rows.map(({ cells }) => cells),
    };
  }

  function change(newTable, newFields) {
    table = newTable;
    fields = newFields;
    drawControls();
    grid.restart();
  }

  function drawFieldChoice() {
    const others = session.model.fields.filter(({ name }) => !fields.includes(name));
    const onchange = ({ target }) => change(table, [...fields, target.value]);
    const remove = (name) => () =>
      change(
        table,
        fields.filter((other) => other !== name),
      );
    return [
      dropDown([['', 'Add a field…'], ...others.map(({ name }) => [name, name])], {
        ariaLabel: 'Add a field',
        onchange,
      }),
      ...fields.map((name) =>
        button(name, remove(name), { icon: 'close', ariaLabel: `Remove ${name}` }),
      ),
    ];
  }

  function drawControls() {
    const tables = session.model.tables.map(({ name }) => [name, name]);
    const onchange = ({ target }) => change(target.value, fields);
    const choice = dropDown([...tables, [RELATION, 'Fields across tables…']], {
      value: table,
      ariaLabel: 'Table',
      onchange,
    });
    redraw(controls, choice, ...(table === RELATION ? drawFieldChoice() : []));
  }

  session.follow('model', drawControls);
  const toolbar = element(
    'div.toolbar',
    {},
    controls,
    count,
    downloadButton(session, TABLE_FORMATS, source),
  );
  return { element: element('div.view', {}, toolbar, grid.element), update: () => grid.restart() };
}
