import { button, element } from './dom.js';

export function showDialog(title, content) {
  const close = element(
    'div.choices',
    {},
    button('Close', () => dialog.close()),
  );
  const dialog = element(
    'dialog',
    { ariaLabel: title },
    element('h2', {}, title),
    ...content,
    close,
  );
  dialog.onclose = () => dialog.remove();
  document.body.appendChild(dialog).showModal();
}
