import { notify } from '../widgets/notice.js';
import { coalesce } from './coalesce.js';

const GLOBAL = -1;

async function openDoc(connect) {
  const connection = await connect();
  const { qReturn } = await connection.call(GLOBAL, 'OpenDoc', 'engineData');
  return { connection, doc: qReturn.qHandle };
}

/**
 * The open app, with its model and current selections. It raises three events:
 *
 * - "change", at once, when the selection or the data has changed;
 * - "model", when `model` has been read again after a merge or a reload;
 * - "selections", when `selections` has been read again.
 */
export class Session extends EventTarget {
  model;
  selections;

  #connect;
  #connection;
  #doc;
  #second;
  #held = null;

  /** `connect()` resolves to a new Connection. */
  static async open(connect) {
    const session = new Session(connect, await openDoc(connect));
    await session.read();
    return session;
  }

  constructor(connect, { connection, doc }) {
    super();
    this.#connect = connect;
    this.#connection = connection;
    this.#doc = doc;
    const read = coalesce(() => this.read());
    connection.onChange = (handles) => {
      if (!handles.includes(doc)) return;
      this.dispatchEvent(new Event('change'));
      read();
    };
  }

  async read() {
    this.selections = (await this.ask('GetSelections')).qSelections;
    if (this.selections.version !== this.model?.version) {
      this.model = (await this.ask('GetModel')).qModel;
      this.dispatchEvent(new Event('model'));
    }
    this.dispatchEvent(new Event('selections'));
  }

  /** Calls the listener now, and after each such event. */
  follow(event, listener) {
    this.addEventListener(event, listener);
    listener();
  }

  onBusy(listener) {
    this.#connection.onBusy = listener;
  }

  settled() {
    return this.#connection.settled();
  }

  field(name) {
    return this.model.fields.find((field) => field.name === name);
  }

  /** Calls a method of the Doc that only reads. */
  ask(method, ...params) {
    return this.#connection.call(this.#doc, method, ...params);
  }

  /**
   * Like `ask`, for what may take seconds. A connection answers in order, so this uses a second one,
   * with a copy of the selection, and the next click need not wait.
   */
  async askAside(method, ...params) {
    const { link } = this.selections;
    if (link === null) return this.ask(method, ...params);
    this.#second ??= openDoc(this.#connect);
    const { connection, doc } = await this.#second;
    await connection.call(doc, 'SetSelections', link);
    return connection.call(doc, method, ...params);
  }

  /** Calls a method of the Doc that changes something. */
  act(method, ...params) {
    this.release();
    return this.ask(method, ...params);
  }

  async actOnField(name, method, ...params) {
    this.release();
    const { qReturn } = await this.ask('GetField', name);
    return reportRefusal(await this.#connection.call(qReturn.qHandle, method, ...params));
  }

  /** Selects the value of a cell from a list, a table or a search. */
  selectCell(field, cell, toggle) {
    return this.actOnField(field, 'LowLevelSelect', [cell.qElemNumber], toggle);
  }

  /** Makes a list or a cube on the server, and returns it as `{ id, call, destroy }`. */
  async createObject(properties) {
    const { qHandle, qGenericId } = (await this.ask('CreateSessionObject', properties)).qReturn;
    return {
      id: qGenericId,
      call: (method, ...params) => this.#connection.call(qHandle, method, ...params),
      destroy: () => this.act('DestroySessionObject', qGenericId),
    };
  }

  /** Keeps a list's order while the user selects in it, until `release` or another action. */
  hold(list, path, onRelease) {
    if (this.#held?.list === list) return;
    this.release();
    this.#held = { list, onRelease };
    list.call('BeginSelections', [path]);
  }

  /** Ends the hold on a list, or on whichever is held. */
  release(list = this.#held?.list) {
    if (!list || this.#held?.list !== list) return;
    const { onRelease } = this.#held;
    this.#held = null;
    list.call('EndSelections', true);
    onRelease();
  }

  async download(format, source) {
    const { qUrl } = await this.ask('Download', format, source);
    Object.assign(document.createElement('a'), { href: qUrl, download: '' }).click();
  }
}

/** The API answers a selection that it cannot make with false, and not with an error. */
export function reportRefusal({ qSuccess, qReturn }) {
  if ((qSuccess ?? qReturn) === false) {
    notify('Nothing changed: there is no such value, or a locked selection rules it out.');
  }
}
