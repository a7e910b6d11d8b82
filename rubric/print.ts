import { type Level, POINT } from "./score";

export function printLevel(level: Level | undefined): string {
  return level === "SA" ? level : `L${level ?? "?"}`;
}

export function oneDecimal(thousandths: number): string {
  return (thousandths / POINT).toFixed(1);
}

/** As published reports print it: the binary double, with an exact tie going to the even digit. */
export function twoDecimals(thousandths: number): string {
  const tiesDown = thousandths % 500 === 125;
  return ((tiesDown ? thousandths - 5 : thousandths) / POINT).toFixed(2);
}

export function printGain(thousandths: number): string {
  return `${thousandths < 0 ? "" : "+"}${(thousandths / POINT).toFixed(3)}`;
}

/** With no more decimals than it needs. */
export function printExact(thousandths: number): string {
  return String(thousandths / POINT);
}

/** The nearest multiples of `unit`: two where the value lies halfway. */
export function roundings(value: number, unit: number): number[] {
  return [...new Set([Math.ceil(value / unit - 0.5), Math.floor(value / unit + 0.5)])].map((count) => count * unit);
}

/** Published reports divide the sum as they print it, and take a tie to the even number. */
export function percentage(thousandths: number, criteria: number): number {
  const nearest = roundings(Math.round(Number(twoDecimals(thousandths)) * 100) / criteria, 1);
  return nearest.find((each) => nearest.length === 1 || each % 2 === 0) ?? 0;
}
