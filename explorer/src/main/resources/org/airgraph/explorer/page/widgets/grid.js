import { element, isToggle } from './dom.js';
import { VirtualRows } from './virtual-rows.js';

const WIDEST_CHARACTERS = 40;

/**
 * A table of any length, whose cells select their values.
 *
 * `read(top, height)` resolves to `{ columns, total, rows }`. A column is `{ title, field }`, with
 * no field if its cells cannot be selected, and a row is an array of the API's cells. A `hint`
 * beside them says why there are no rows.
 */
export class Grid {
  #heading = element('div.row.heading', { role: 'row', ariaRowIndex: 1 });
  #viewport = element('div.grid', { role: 'table', tabIndex: 0 }, this.#heading);
  #message = element('p.empty', { role: 'status' });
  #columns = [];
  #widths = [];
  #rows;
  #session;

  constructor(session, label, read) {
    this.#session = session;
    this.#viewport.ariaLabel = label;
    this.element = element('div.grid-frame', {}, this.#viewport, this.#message);
    this.#rows = new VirtualRows(this.#viewport, {
      read: async (top, height) => this.#prepare(await read(top, height)),
      draw: (row, index) => this.#drawRow(row, index),
      onError: (error) => this.#say(error.message, true),
    });
  }

  restart() {
    this.#widths = [];
    this.#rows.restart();
  }

  #say(text, failed) {
    this.#message.textContent = text;
    this.#message.classList.toggle('error', failed);
  }

  /** Columns only widen while scrolling, so that the table does not jitter. */
  #prepare(page) {
    const { columns, total, rows, hint = 'No rows under this selection.' } = page;
    this.#columns = columns;
    this.#widths = columns.map(({ title }, column) => {
      const lengths = rows.map((row) => row[column].qText?.length ?? 0);
      return Math.min(
        WIDEST_CHARACTERS,
        Math.max(this.#widths[column] ?? 0, title.length, ...lengths),
      );
    });
    this.#viewport.style.setProperty(
      '--columns',
      this.#widths.map((width) => `${width + 4}ch`).join(' '),
    );
    this.#viewport.ariaRowCount = total + 1;
    this.#heading.replaceChildren(
      ...columns.map(({ title }, column) => {
        const className = rows.some((row) => isNumber(row[column])) ? 'number' : '';
        return element('span', { role: 'columnheader', title, className }, title);
      }),
    );
    this.#say(total ? '' : hint, false);
    return page;
  }

  #drawRow(row = [], index) {
    const cells = row.map((cell, column) => this.#drawCell(cell, this.#columns[column].field));
    return element('div.row', { role: 'row', ariaRowIndex: index + 2 }, ...cells);
  }

  #drawCell(cell, field) {
    if (cell.qIsNull) return element('span.null', { role: 'cell' }, '–');
    const drawn = element('span', { role: 'cell', title: cell.qText }, cell.qText);
    drawn.classList.toggle('number', isNumber(cell));
    if (field) {
      drawn.dataset.state = cell.qState;
      drawn.onclick = (event) => this.#session.selectCell(field, cell, isToggle(event));
    }
    return drawn;
  }
}

export const isNumber = (cell) => typeof cell.qNum === 'number';

export const TABLE_FORMATS = [
  ['csv', 'CSV'],
  ['xlsx', 'Excel workbook'],
  ['json', 'JSON'],
];
