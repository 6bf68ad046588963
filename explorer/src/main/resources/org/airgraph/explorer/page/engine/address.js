// What the page keeps in its address and in the browser.
import { notify } from '../widgets/notice.js';

/** Moves the token out of the address, so that a copied link does not give access away. */
export function takeToken() {
  const token = new URLSearchParams(location.search).get('token');
  if (token) {
    localStorage.setItem('token', token);
    history.replaceState(null, '', location.pathname + location.hash);
  }
  return localStorage.getItem('token') ?? '';
}

/** Applies the selection in the address's fragment, and from then on keeps the two in step. */
export async function followAddress(session) {
  async function apply() {
    try {
      await session.act('SetSelections', location.hash.slice(1));
    } catch (error) {
      notify(`The link's selection was not applied. ${error.message}`, { kind: 'error' });
    }
    await session.read();
  }
  if (location.hash) await apply();
  addEventListener('hashchange', apply);
  session.follow('selections', () => {
    const { link } = session.selections;
    history.replaceState(null, '', location.pathname + (link ? `#${link}` : ''));
  });
}

/** A setting that this browser keeps for this data set. */
export function setting(session, name) {
  const key = `${name}:${session.model.name}`;
  return {
    read: () => JSON.parse(localStorage.getItem(key)),
    write: (value) => localStorage.setItem(key, JSON.stringify(value)),
  };
}
