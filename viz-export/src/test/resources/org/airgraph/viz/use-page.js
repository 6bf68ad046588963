// Uses an exported page, which is in the frame, as a reader would, and prints what it saw.
addEventListener('load', () => {
  const frame = document.querySelector('iframe').contentWindow;
  const page = frame.document;
  const svg = page.querySelector('main > svg');
  const lit = () => [...page.querySelectorAll('.node.lit')].map((node) => node.dataset.id).sort();
  const fire = (target, type, detail) =>
    target.dispatchEvent(
      new frame[type === 'wheel' ? 'WheelEvent' : 'PointerEvent'](type, {
        bubbles: true,
        ...detail,
      }),
    );
  const seen = {
    labels: Object.fromEntries(
      [...page.querySelectorAll('.node')].map(({ dataset }) => [dataset.id, dataset.label]),
    ),
    links: page.querySelectorAll('.link').length,
    scripts: page.scripts.length,
    images: page.images.length,
  };

  // Letters far wider than those that the layout measured.
  svg.style.letterSpacing = '3px';
  seen.captionGaps = [...page.querySelectorAll('.node tspan + tspan')].map(
    (second) =>
      second.getStartPositionOfChar(0).x -
      second.previousSibling.getEndPositionOfChar(second.previousSibling.getNumberOfChars() - 1).x,
  );

  const input = page.querySelector('input');
  input.value = 'FOO:';
  input.dispatchEvent(new frame.Event('input'));
  seen.found = lit();

  const record = page.querySelector('.node[data-id="#68:0"] circle');
  fire(record, 'pointermove', {});
  seen.details = page.querySelector('.details').textContent;
  fire(record, 'click', {});
  seen.neighbours = lit();

  const { x, width } = svg.viewBox.baseVal;
  fire(svg, 'pointerdown', { clientX: 400, clientY: 200, buttons: 1 });
  fire(svg, 'pointermove', { clientX: 450, clientY: 200, buttons: 1 });
  seen.panned = svg.viewBox.baseVal.x < x;
  fire(svg, 'wheel', { deltaY: -100 });
  seen.zoomed = svg.viewBox.baseVal.width < width;

  document.body.textContent = `SEEN ${encodeURIComponent(JSON.stringify(seen))} SEEN`;
});
