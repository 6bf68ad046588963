import { button, element } from './dom.js';

/** Shows a modal dialog, and resolves to the label of the button that closed it. */
export function showDialog(title, content, choices = ['Close']) {
  const buttons = choices.map((choice) => button(choice, () => dialog.close(choice)));
  const dialog = element(
    'dialog',
    { ariaLabel: title },
    element('h2', {}, title),
    ...content,
    element('div.choices', {}, ...buttons),
  );
  document.body.appendChild(dialog).showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => {
      dialog.remove();
      resolve(dialog.returnValue);
    };
  });
}

export async function confirmation(action, warning) {
  return (
    (await showDialog(`${action}?`, [element('p', {}, warning)], ['Cancel', action])) === action
  );
}
