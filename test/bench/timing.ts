export async function milliseconds(work) {
  const started = performance.now();
  await work();
  return performance.now() - started;
}

export function percentile(times, share) {
  return times.toSorted((a, b) => a - b)[Math.min(times.length - 1, Math.floor(times.length * share))];
}

export const median = (times) => percentile(times, 0.5);

export async function repeated(count, work) {
  const times = [];
  for (let round = 0; round < count; round++) times.push(await milliseconds(() => work(round)));
  return times;
}

export function report(what, value, remark = "") {
  const figure = typeof value === "number" ? `${value.toFixed(value < 100 ? 1 : 0)} ms` : value;
  console.log(`  ${what.padEnd(44)}${figure.padStart(10)}  ${remark}`.trimEnd());
}

export const against = (baseline, time) => `${(baseline / time).toFixed(1)}× the baseline's speed`;
