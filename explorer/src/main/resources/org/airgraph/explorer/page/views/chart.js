import { element, isToggle } from '../widgets/dom.js';
import { isNumber } from '../widgets/grid.js';

/** After Okabe and Ito, whose colours stay apart for colour-blind readers. */
const COLOURS = [
  '#0072b2',
  '#e69f00',
  '#009e73',
  '#cc79a7',
  '#56b4e9',
  '#d55e00',
  '#7b8794',
  '#1c2128',
];
const BARS_IN_VIEW = 40;

const keyOf = (cell) => cell.qElemNumber;
const textOf = (cell) => (cell.qIsNull ? '–' : cell.qText);
const amountOf = (cell) => (cell && isNumber(cell) ? cell.qNum : null);
const distinct = (cells) => [...new Map(cells.map((cell) => [keyOf(cell), cell])).values()];

/** A series for each measure or, with two dimensions, for each value of the second. */
function seriesOf({ dimensions, measures }, rows, categories) {
  if (dimensions.length === 1) {
    return measures.map((name, index) => ({
      name,
      data: rows.map((row) => amountOf(row[1 + index])),
    }));
  }
  const amounts = new Map(
    rows.map(([first, second, amount]) => [`${keyOf(first)} ${keyOf(second)}`, amount]),
  );
  return distinct(rows.map((row) => row[1]))
    .slice(0, COLOURS.length + 1)
    .map((second) => ({
      name: textOf(second),
      data: categories.map((first) => amountOf(amounts.get(`${keyOf(first)} ${keyOf(second)}`))),
    }));
}

/** Everything is drawn on the canvas, tooltips too, so that no value is ever read as HTML. */
function chartOptions(type, categories, series) {
  const crowded = type === 'bar' && categories.length > BARS_IN_VIEW;
  const slanted = type === 'bar' && categories.length > 7;
  return {
    animation: false,
    color: COLOURS,
    grid: { top: 38, right: 20, bottom: crowded ? 36 : 10, left: 20, containLabel: true },
    legend: { type: 'scroll', top: 8, itemWidth: 12, itemHeight: 12 },
    tooltip: { trigger: 'axis', renderMode: 'richText', confine: true },
    dataZoom: crowded
      ? [{ endValue: BARS_IN_VIEW - 1, height: 16, bottom: 10, showDetail: false }]
      : [],
    xAxis: {
      data: categories.map(textOf),
      axisTick: { show: false },
      axisLabel: {
        width: 96,
        overflow: 'truncate',
        rotate: slanted ? 40 : 0,
        interval: type === 'bar' && !crowded ? 0 : 'auto',
      },
    },
    yAxis: { splitLine: { lineStyle: { color: '#eceef1' } } },
    series: series.map((each) => ({ ...each, type, barMaxWidth: 48, symbolSize: 6 })),
  };
}

/** A bar or line chart of a cube. `onSelect(cell, toggle)` gets a click on the first dimension. */
export class Chart {
  element = element('div.chart', {
    role: 'img',
    ariaLabel: 'Chart of the table below',
    hidden: true,
  });

  #onSelect;
  #categories = [];
  #chart;

  constructor(onSelect) {
    this.#onSelect = onSelect;
  }

  /** Resolves to a remark on what is not drawn, if anything. */
  async draw(definition, rows) {
    const { dimensions, measures, chart: type } = definition;
    const drawable = [1, 2].includes(dimensions.length) && measures.length > 0;
    this.element.hidden = type === 'table' || !drawable || !rows.length;
    if (this.element.hidden) {
      return type !== 'table' && !drawable && 'A chart takes a measure and one or two dimensions';
    }
    this.#chart ??= await this.#create();
    this.#categories = distinct(rows.map(([first]) => first));
    const series = seriesOf(definition, rows, this.#categories);
    this.#chart.resize();
    this.#chart.setOption(chartOptions(type, this.#categories, series.slice(0, COLOURS.length)), {
      notMerge: true,
    });
    return series.length > COLOURS.length && `The chart has the first ${COLOURS.length} series`;
  }

  /** The library is large, so it loads with the first chart. */
  async #create() {
    const { init } = await import('../echarts.js');
    const chart = init(this.element);
    chart.on('click', ({ dataIndex, event }) => {
      const cell = this.#categories[dataIndex];
      if (!cell.qIsNull) this.#onSelect(cell, isToggle(event.event));
    });
    new ResizeObserver(() => chart.resize()).observe(this.element);
    return chart;
  }
}
