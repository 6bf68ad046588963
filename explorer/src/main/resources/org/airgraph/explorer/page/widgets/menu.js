import { button, element } from './dom.js';

const GAP = 4;

/** Opens a menu of `[label, action]` pairs at a button. */
export function openMenu(anchor, items) {
  const entries = items.map(([label, action]) => {
    const choose = () => {
      menu.hidePopover();
      action();
    };
    return button(label, choose, { role: 'menuitem' });
  });
  const menu = element('div.menu', { popover: 'auto', role: 'menu' }, ...entries);
  menu.ontoggle = ({ newState }) => newState === 'closed' && menu.remove();
  menu.onkeydown = (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!step) return;
    event.preventDefault();
    entries.at((entries.indexOf(event.target) + step) % entries.length).focus();
  };
  anchor.after(menu);
  menu.showPopover();
  const { right, bottom } = anchor.getBoundingClientRect();
  menu.style.left = `${Math.max(GAP, right - menu.offsetWidth)}px`;
  menu.style.top = `${Math.min(bottom + GAP, innerHeight - menu.offsetHeight - GAP)}px`;
  entries[0].focus();
}

/** A Download button for `[extension, label]` formats; `source` says what to download. */
export function downloadButton(session, formats, source) {
  const items = formats.map(([format, label]) => [label, () => session.download(format, source())]);
  const open = (event) => openMenu(event.currentTarget, items);
  return button('Download', open, {
    icon: 'download',
    className: 'download',
    ariaHasPopup: 'menu',
  });
}
