import type { RefObject } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { range } from "../../src/core/list.js";
import { ROW_HEIGHT, rowsInView, scrollFor } from "./rows-in-view.js";

/** Up to here all rows exist, each as tall as its text. */
const MOST_WHOLE = 200;

interface RowsInView {
  /** For the element that scrolls, and for the rows' parent in it. */
  box: RefObject<HTMLDivElement | null>;
  body: RefObject<HTMLDivElement | null>;
  shown: number[];
  rowHeight: number;
  bodyStyle: Record<string, string>;
  onScroll: () => void;
}

/**
 * Of a long table only the rows in view exist, so a million scroll as ten do. They are all as tall as the tallest that
 * was seen, so no text is cut off. The `wanted` row is brought into view.
 */
export function useRowsInView(count: number, wanted: number | undefined): RowsInView {
  const [box, body] = [useRef<HTMLDivElement>(null), useRef<HTMLDivElement>(null)];
  const [[scrolled, setScrolled], [rowHeight, setRowHeight]] = [useState(0), useState(ROW_HEIGHT)];
  const isWhole = count <= MOST_WHOLE;
  const { first, length, height, above } = rowsInView(count, scrolled, rowHeight);
  const rows = (): HTMLElement[] => [...(body.current?.children ?? [])] as HTMLElement[];
  /** From the top of the view to that of a row. */
  const placeOf = (row: number): number =>
    isWhole ? (rows()[row]?.offsetTop ?? 0) - scrolled : (row - first) * rowHeight + above - scrolled;
  const roomFor = (row: number): number =>
    (box.current?.clientHeight ?? 0) - (body.current?.offsetTop ?? 0) - (rows()[isWhole ? row : 0]?.offsetHeight ?? 0);
  const isInView = (row: number): boolean => placeOf(row) >= 0 && placeOf(row) <= roomFor(row);
  const onScroll = (): void => {
    setScrolled(box.current?.scrollTop ?? 0);
  };

  function put(row: number, place: number): void {
    if (box.current === null) return;
    box.current.scrollTop = isWhole
      ? (rows()[row]?.offsetTop ?? 0) - place
      : scrollFor(count, row * rowHeight - place, rowHeight);
    onScroll();
  }

  useLayoutEffect(() => {
    if (wanted !== undefined && !isInView(wanted)) put(wanted, Math.max(roomFor(wanted) / 2, 0));
  }, [wanted]);

  // When the rows grow, one of them keeps its place: the wanted one if it is in view, and else the topmost.
  const steady = useRef<[row: number, place: number]>(null);
  useLayoutEffect(() => {
    if (steady.current) put(...steady.current);
    steady.current = null;
    // Rows that are about to give way to those at another place are not measured.
    if (isWhole || box.current?.scrollTop !== scrolled) return;
    const tallest = Math.max(...rows().map(({ offsetHeight }) => offsetHeight));
    if (tallest <= rowHeight) return;
    const row = wanted !== undefined && isInView(wanted) ? wanted : first + Math.ceil((scrolled - above) / rowHeight);
    steady.current = [row, placeOf(row)];
    setRowHeight(tallest);
  });

  return {
    ...{ box, body, rowHeight, onScroll },
    shown: isWhole ? range(count) : range(length).map((offset) => first + offset),
    bodyStyle: isWhole ? {} : { height: `${height}px`, paddingTop: `${above}px` },
  };
}
