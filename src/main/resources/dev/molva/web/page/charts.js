// Volume and net sentiment over time, on one cursor. Along x, step number n lies between n and n + 1.

import {LABELS, netLine, volume} from './counts.js';
import {byId, fill, h, reveal} from './dom.js';
import {ticks} from './ticks.js';
import {showTip} from './tip.js';
import uPlot from './uplot.js';
import {choose, choosePeriod, view} from './view.js';
import {compact, decimal, t} from './words.js';

const FONT_SIZE = Math.round(0.82 * parseFloat(getComputedStyle(document.documentElement).fontSize));
let shown = {period: {edges: [0, 1]}, steps: [], alerts: []};

const colour = (name) => () => getComputedStyle(document.documentElement).getPropertyValue(`--${name}`);

/** `silentSince` is when the feed stopped, if it has. */
export function showCharts({period, steps}, alerts, silentSince) {
  // Both charts make room for the longest number, so that their steps line up.
  const wide = steps.some(({now, before}) => Math.max(volume(now), volume(before)) >= 900);
  shown = {period, steps, alerts, silentSince, wide};
  const xs = steps.map((_, step) => step + 0.5);
  const column = (value) => steps.map(value);
  const hasPast = steps.some(({before}) => volume(before) > 0);
  // The tops of the stacked bars, from the bottom up.
  volumeChart.setData([
    xs,
    column(({now}) => now.negative),
    column(({now}) => now.negative + now.neutral),
    column(({now}) => volume(now)),
    column(({before}) => (hasPast ? volume(before) : null)),
  ]);
  sentimentChart.setData([xs, netLine(column(({before}) => before)), netLine(column(({now}) => now))]);
}

/** Where a time falls along x. */
function place(ms) {
  const {edges} = shown.period;
  const next = edges.findIndex((edge) => edge > ms);
  if (next <= 0) return next === 0 ? 0 : edges.length - 1;
  return next - 1 + (ms - edges[next - 1]) / (edges[next] - edges[next - 1]);
}

function drawBands(chart) {
  const {at, until} = view();
  if (at) band(chart, Number(at), Number(until), colour('chosen')());
  if (shown.silentSince != null) band(chart, shown.silentSince, Infinity, hatching(chart.ctx));
}

function band(chart, from, to, style) {
  const [left, right] = [from, to].map((ms) => chart.valToPos(place(ms), 'x', true));
  chart.ctx.save();
  chart.ctx.fillStyle = style;
  chart.ctx.fillRect(left, chart.bbox.top, right - left, chart.bbox.height);
  chart.ctx.restore();
}

function hatching(context) {
  const size = Math.round(8 * devicePixelRatio);
  const tile = h('canvas', {width: size, height: size}).getContext('2d');
  tile.strokeStyle = colour('warning')();
  tile.globalAlpha = 0.5;
  tile.stroke(new Path2D(`M0 ${size}L${size} 0`));
  return context.createPattern(tile.canvas, 'repeat');
}

function drawAlerts(chart) {
  const {from, to} = shown.period;
  const size = 5 * devicePixelRatio;
  chart.ctx.save();
  chart.ctx.fillStyle = colour('negative')();
  for (const {at} of shown.alerts.filter((alert) => alert.at >= from && alert.at < to)) {
    const x = chart.valToPos(Math.floor(place(at)) + 0.5, 'x', true);
    chart.ctx.fill(new Path2D(`M${x} ${chart.bbox.top}l${-size} ${-1.6 * size}h${2 * size}z`));
  }
  chart.ctx.restore();
}

function openStep(step) {
  const {edges} = shown.period;
  choose({at: edges[step], until: edges[step + 1]});
  reveal('reading');
}

function zoom(chart) {
  const {left, width} = chart.select;
  const edge = (position, round) => shown.period.edges[Math.min(round(Math.max(chart.posToVal(position, 'x'), 0)), shown.steps.length)];
  if (width > 0) choosePeriod(edge(left, Math.floor), edge(left + width, Math.ceil));
  chart.setSelect({width: 0, height: 0}, false);
}

function makeChart(id, series, y, hooks) {
  const box = byId(id);
  const size = () => ({width: box.clientWidth, height: box.clientHeight});
  const axis = {font: `${FONT_SIZE}px system-ui, sans-serif`, stroke: colour('faint'), ticks: {show: false}, grid: {stroke: colour('line'), width: 1}};
  const marks = (chart) => ticks(shown.period, chart.bbox.width / devicePixelRatio / FONT_SIZE);
  const chart = new uPlot({
    ...size(),
    padding: [10, 2.2 * FONT_SIZE, 0, 0],
    legend: {show: false},
    cursor: {y: false, points: {show: false}, drag: {setScale: false, dist: 8}, sync: {key: 'trend', filters: {pub: (type) => type === 'mousemove' || type === 'mouseleave'}}},
    scales: {x: {time: false, range: () => [0, Math.max(shown.steps.length, 1)]}, y: {range: y.range}},
    axes: [
      {...axis, size: 2.2 * FONT_SIZE, grid: {show: false}, splits: (u) => marks(u).map(({step}) => step), values: (u) => marks(u).map(({text}) => text)},
      {...axis, size: () => (shown.wide ? 6 : 3.8) * FONT_SIZE, space: 2.5 * FONT_SIZE, ...y.axis},
    ],
    series: [{}, ...series],
    hooks: {drawClear: [drawBands], setSelect: [zoom], ...hooks},
  }, [[], ...series.map(() => [])], box);
  chart.over.addEventListener('click', ({offsetX}) => {
    const step = Math.floor(chart.posToVal(offsetX, 'x'));
    if (shown.steps[step]) openStep(step);
  });
  new ResizeObserver(() => chart.setSize(size())).observe(box);
  addEventListener('themechange', () => chart.redraw(false));
  return chart;
}

const bars = (label, level) => ({
  fill: colour(label),
  width: 0,
  points: {show: false},
  paths: uPlot.paths.bars({
    size: [0.76, 48],
    disp: {
      y0: {unit: 1, values: ({data}) => (level === 0 ? data[0].map(() => 0) : data[level])},
      y1: {unit: 1, values: ({data}) => data[level + 1]},
    },
  }),
});
const past = {stroke: colour('past'), width: 1.25, dash: [3 * devicePixelRatio, 3 * devicePixelRatio], points: {show: false}};

/** A point with no neighbour has no line to show it. */
const lonePoints = (chart, index) => {
  const values = chart.data[index];
  return values.flatMap((value, i) => (value != null && values[i - 1] == null && values[i + 1] == null ? [i] : []));
};

const volumeChart = makeChart(
  'volume',
  [...LABELS.map(bars), past],
  {
    range: (chart, least, most) => [0, Math.max(most * 1.05, 4)],
    axis: {incrs: Array.from({length: 54}, (_, i) => [1, 2, 5][i % 3] * 10 ** Math.floor(i / 3)), values: (chart, splits) => splits.map(compact)},
  },
  {draw: [drawAlerts], setCursor: [(chart) => showTip(chart, shown)]});

const sentimentChart = makeChart(
  'sentiment',
  [past, {stroke: colour('accent'), fill: colour('chosen'), width: 2, points: {show: false, filter: lonePoints, size: 6, fill: colour('accent')}}],
  {
    range: (chart, least, most) => [least < -0.5 ? -1.05 : -0.55, most > 0.5 ? 1.05 : 0.55],
    axis: {space: 1.5 * FONT_SIZE, incrs: [0.5, 1], values: (chart, splits) => splits.map(decimal)},
  });

byId('volume').addEventListener('keydown', (event) => {
  const step = volumeChart.cursor.idx;
  const move = {ArrowLeft: -1, ArrowRight: 1}[event.key];
  if (event.key === 'Enter' && step != null) openStep(step);
  if (move) {
    const next = Math.min(Math.max(step == null ? Infinity : step + move, 0), shown.steps.length - 1);
    volumeChart.setCursor({left: volumeChart.valToPos(next + 0.5, 'x'), top: 1});
    event.preventDefault();
  }
});
byId('volume').addEventListener('blur', () => volumeChart.setCursor({left: -10, top: -10}));

fill(byId('legend'), LABELS.map((label) => h('li', {}, h(`i.${label}`), t[label])), h('li', {}, h('i.past'), t.before));
