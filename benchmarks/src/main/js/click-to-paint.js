// Clicks values in the explorer page. For each click it prints a line of JSON with the time until
// all lists were painted, the time until the graph was, and what one list then showed.
const { launch } = require('browser');

const { ADDRESS, SHOWN, CLICKED, CHECKED, CLICKS } = process.env;

/** Runs in the page. From the release of the button to the end of the frame that shows the result. */
function timeNextClick() {
  const painted = (start, part, count) =>
    new Promise((resolve) => {
      const answered = new Set();
      const observer = new MutationObserver((changes) => {
        changes.forEach(({ target }) => target.ariaBusy === 'false' && answered.add(target));
        if (answered.size < count || document.querySelector(`${part}[aria-busy=true]`)) return;
        observer.disconnect();
        const afterFrame = () => resolve(performance.now() - start);
        requestAnimationFrame(() => scheduler.postTask(afterFrame, { priority: 'user-blocking' }));
      });
      for (const element of document.querySelectorAll(part)) {
        observer.observe(element, { attributeFilter: ['aria-busy'] });
      }
    });
  window.timing = new Promise((resolve) => {
    const lists = document.querySelectorAll('.values').length;
    const time = ({ timeStamp }) =>
      resolve(Promise.all([painted(timeStamp, '.values', lists), painted(timeStamp, '.stage', 1)]));
    addEventListener('pointerup', time, { once: true, capture: true });
  });
}

async function rest(page) {
  await page.waitForTimeout(300);
  await page.waitForFunction(() => !document.querySelector('[aria-busy=true], .busy'));
}

async function clickValues(page, field) {
  const values = (name) => page.locator(`.list[data-field="${name}"] .value`);
  for (let index = 0; index < Number(CLICKS); index++) {
    await values(field).nth(index).hover();
    await rest(page);
    const value = await values(field).nth(index).locator('bdi').textContent();
    await page.evaluate(timeNextClick);
    await page.mouse.down();
    await page.mouse.up();
    const [lists, graph] = await page.evaluate(() => window.timing);
    const shown = await values(CHECKED).allTextContents();
    console.log(JSON.stringify({ field, value, lists, graph, shown }));
  }
  await page.getByRole('button', { name: 'Clear all' }).click();
  await rest(page);
}

async function main(browser) {
  const page = await browser.newPage({ viewport: { width: 1600, height: 1200 } });
  page.setDefaultTimeout(120_000);
  await page.goto(ADDRESS);
  await page.locator('.list').first().waitFor();
  await page.evaluate(
    (fields) => {
      localStorage.setItem(`fields:${document.getElementById('name').textContent}`, fields);
    },
    JSON.stringify(SHOWN.split(',')),
  );
  await page.reload();
  await page.locator('.node').first().waitFor();
  for (const field of CLICKED.split(',')) await clickValues(page, field);
}

launch().then((browser) => main(browser).finally(() => browser.close()));
