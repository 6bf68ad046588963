'use strict';

// Drives the server with Qlik's own client. The argument is the WebSocket's address.
const assert = require('node:assert/strict');
const enigma = require('enigma.js');
const schema = require('enigma.js/schemas/12.2015.0.json');
const WebSocket = require('ws');

const SCRIPT = `
Sales: LOAD * INLINE [
Year, Month, Region, Sales
2023, Jan, North, 10
2023, Feb, North, 30
2023, Jan, South, 5
2024, Jan, North, 40
2024, Feb, South, 20
2024, Mar, South, 70
];
Regions: LOAD * INLINE [
Region, Manager
North, Ada
South, Bo
West, Cy
];`;

const page = (qTop, qHeight, qWidth) => [{ qTop, qLeft: 0, qWidth, qHeight }];
const texts = (pages) => pages[0].qMatrix.map((row) => row.map((cell) => cell.qText).join(' '));
const states = (layout) =>
  layout.qListObject.qDataPages[0].qMatrix
    .map(([cell]) => `${cell.qText}:${cell.qState}`)
    .join(' ');
const dimension = (field) => ({
  qDef: { qFieldDefs: [field], qSortCriterias: [{ qSortByAscii: 1 }] },
});
const event = (emitter, name) => new Promise((resolve) => emitter.once(name, resolve));

async function main() {
  const session = enigma.create({
    schema,
    url: process.argv[2],
    createSocket: (url) => new WebSocket(url),
  });
  const greeting = event(session, 'notification:OnConnected');
  const global = await session.open();
  assert.equal((await greeting).qSessionState, 'SESSION_CREATED');
  await assert.rejects(global.getActiveDoc(), { code: 1007 });

  const doc = await global.createSessionApp();
  await doc.setScript(SCRIPT);
  assert.equal(await doc.doReload(), true);
  assert.equal(await doc.getScript(), SCRIPT);
  const { qtr, qk } = await doc.getTablesAndKeys({}, {}, 0, false, false);
  assert.deepEqual(
    qtr.map((table) => [table.qName, table.qNoOfRows]),
    [
      ['Sales', 6],
      ['Regions', 3],
    ],
  );
  assert.deepEqual(qk, [{ qKeyFields: ['Region'], qTables: ['Sales', 'Regions'] }]);
  assert.equal(qtr[1].qFields[0].qKeyType, 'PERFECT_KEY');

  const cube = await doc.createSessionObject({ qInfo: { qType: 'table' } });
  await cube.setProperties({
    qInfo: { qType: 'table' },
    qHyperCubeDef: {
      qDimensions: [dimension('Year'), dimension('Region')],
      qMeasures: [{ qDef: { qDef: 'Sum(Sales)/Count(Month)' } }],
      qSuppressMissing: true,
    },
  });
  const { qHyperCube } = await cube.getLayout();
  assert.deepEqual(qHyperCube.qSize, { qcx: 3, qcy: 4 });
  assert.equal(qHyperCube.qGrandTotalRow[0].qNum, 175 / 6);
  assert.deepEqual(texts(await cube.getHyperCubeData('/qHyperCubeDef', page(0, 3, 3))), [
    '2023 North 20',
    '2023 South 5',
    '2024 North 40',
  ]);
  assert.deepEqual(texts(await cube.getHyperCubeData('/qHyperCubeDef', page(3, 3, 3))), [
    '2024 South 45',
  ]);
  await assert.rejects(cube.getHyperCubeData('/qHyperCubeDef', page(0, 5001, 2)), { code: 7009 });

  const list = await doc.createSessionObject({
    qInfo: { qType: 'list' },
    qListObjectDef: {
      ...dimension('Manager'),
      qShowAlternatives: true,
      qInitialDataFetch: page(0, 9, 1),
    },
  });
  const changed = event(cube, 'changed');
  const month = await doc.getField('Month');
  assert.equal(await month.selectValues([{ qText: 'Feb' }]), true);
  await changed;
  assert.equal(await list.selectListObjectValues('/qListObjectDef', [1], false), true);
  assert.equal(states(await list.getLayout()), 'Ada:A Bo:S Cy:X');
  assert.equal(await doc.evaluate('Sum(Sales)'), '20');
  await doc.back();
  assert.equal((await doc.evaluateEx({ qExpression: '=Sum(Sales)' })).qNumber, 50);
  assert.equal(await doc.forwardCount(), 1);

  await list.searchListObjectFor('/qListObjectDef', 'a');
  assert.equal(states(await list.getLayout()), 'Ada:O');
  await list.acceptListObjectSearch('/qListObjectDef', false);
  assert.equal(await doc.evaluate('Sum(Sales)'), '30');

  const closed = event(list, 'closed');
  assert.equal(await doc.destroySessionObject(list.id), true);
  await closed;
  await assert.rejects(doc.getField('Nothing'));
  await assert.rejects(doc.createBookmark({ qInfo: { qType: 'bookmark' } }), { code: -32601 });
  await session.close();
  console.log('all passed');
}

main().catch((error) => {
  console.error(error);
  process.exit(1);
});
