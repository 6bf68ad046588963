// The buttons at the top right: Share and Refresh.
import { button, element } from './widgets/dom.js';
import { showDialog } from './widgets/dialog.js';
import { notify } from './widgets/notice.js';

function copyable(label, text) {
  const box = element('textarea', { readOnly: true, rows: 3, value: text, ariaLabel: label });
  const copy = button('Copy', async () => {
    box.select();
    // Without HTTPS, only localhost has a clipboard; elsewhere the text is left marked.
    await navigator.clipboard?.writeText(text);
    copy.textContent = navigator.clipboard ? 'Copied' : 'Press Ctrl+C';
  });
  return element('div.copyable', {}, element('h3', {}, label), copy, box);
}

function share({ selections }) {
  const content =
    selections.link === null
      ? [element('p', {}, 'This selection has too many separate values to write out.')]
      : [
          copyable('Link', location.href),
          element('p', {}, 'The link holds no token. It opens for those who have access already.'),
          copyable('Command line', selections.command),
        ];
  showDialog('Share this selection', content);
}

async function refresh(session) {
  notify('Loading…', { kind: 'progress' });
  const { qNotes } = await session.act('Refresh');
  notify(['Refreshed.', ...qNotes].join('\n'), { kind: qNotes.length ? 'warning' : 'news' });
}

export function mountActions(host, session) {
  host.append(button('Share', () => share(session), { icon: 'share' }));
  if (session.model.refresh !== 'none') {
    host.append(button('Refresh', () => refresh(session), { icon: 'refresh' }));
  }
}
