// The one message at the foot of the page.
import { element, iconButton } from './dom.js';

const NEWS_MILLIS = 5000;

let timer;

/** News fades by itself; a "warning", an "error" or "progress" stays until closed or replaced. */
export function notify(text, { kind = 'news', action } = {}) {
  const host = document.getElementById('notice');
  const close = () => host.replaceChildren();
  clearTimeout(timer);
  host.dataset.kind = kind;
  host.replaceChildren(element('p', {}, text), action ?? iconButton('close', 'Dismiss', close));
  if (kind === 'news') timer = setTimeout(close, NEWS_MILLIS);
}
