import type { ComponentChildren, JSX } from "preact";
import { useEffect, useId, useRef, useState } from "preact/hooks";
import type { Table as Contents } from "../../src/core/format.js";
import { range } from "../../src/core/list.js";
import { ROW_HEIGHT, ROWS_IN_VIEW, rowsInView } from "./rows-in-view.js";

interface TableProps {
  label: string;
  header: readonly string[];
  /** A width for each column, as CSS grids take them. */
  columns: string;
  count: number;
  row: (index: number) => readonly ComponentChildren[];
  /** Is marked, and brought into view. */
  selected?: number;
  onSelect?: (index: number) => void;
  /** Lets the rows of a short table grow with their text, so that no sentence is cut off. */
  wraps?: boolean;
}

const MOST_WRAPPED = 200;

/** Only the rows in view exist, so a hundred thousand scroll as ten do. Arrow keys scroll it, or move its selection. */
export function Table({ label, header, columns, count, row, selected, onSelect, wraps }: TableProps): JSX.Element {
  const [id, box, [scrolled, setScrolled]] = [useId(), useRef<HTMLDivElement>(null), useState(0)];
  useEffect(() => {
    if (box.current === null || selected === undefined) return;
    const offset = selected * ROW_HEIGHT - box.current.scrollTop;
    if (offset < 0 || offset > (ROWS_IN_VIEW - 1) * ROW_HEIGHT)
      box.current.scrollTop = (selected - ROWS_IN_VIEW / 2) * ROW_HEIGHT;
  }, [selected]);

  function onKeyDown(event: KeyboardEvent): void {
    const step = { ArrowDown: 1, ArrowUp: -1, PageDown: ROWS_IN_VIEW, PageUp: -ROWS_IN_VIEW, End: count, Home: -count }[
      event.key
    ];
    if (onSelect === undefined || step === undefined || count === 0) return;
    event.preventDefault();
    onSelect(Math.min(Math.max((selected ?? -1) + step, 0), count - 1));
  }

  const isWrapped = wraps === true && count <= MOST_WRAPPED;
  const { first, length, height, above } = rowsInView(count, scrolled);
  const shown = isWrapped ? range(count) : range(length).map((offset) => first + offset);
  return (
    <div
      class={isWrapped ? "table wrapped" : "table"}
      ref={box}
      role={onSelect ? "grid" : "table"}
      aria-label={label}
      aria-rowcount={count + 1}
      aria-activedescendant={onSelect && selected !== undefined ? `${id}-${selected}` : undefined}
      tabIndex={0}
      style={{ "--columns": columns, "--row": `${ROW_HEIGHT}px`, "--rows": ROWS_IN_VIEW + 1.5 }}
      onScroll={({ currentTarget }) => {
        setScrolled(currentTarget.scrollTop);
      }}
      onKeyDown={onKeyDown}
    >
      <div role="row" class="head" aria-rowindex={1}>
        {header.map((title) => (
          <span role="columnheader">{title}</span>
        ))}
      </div>
      <div role="rowgroup" style={isWrapped ? {} : { height: `${height}px`, paddingTop: `${above}px` }}>
        {shown.map((index) => (
          <div
            key={index}
            id={`${id}-${index}`}
            role="row"
            aria-rowindex={index + 2}
            aria-selected={index === selected}
            onClick={() => onSelect?.(index)}
          >
            {row(index).map((cell) => (
              <span role={onSelect ? "gridcell" : "cell"} title={typeof cell === "string" ? cell : undefined}>
                <bdi>{cell}</bdi>
              </span>
            ))}
          </div>
        ))}
      </div>
    </div>
  );
}

/** A table of text, under its title. */
export function Rows({
  rows,
  ...table
}: Pick<TableProps, "label" | "header" | "columns" | "wraps"> & { rows: readonly (readonly string[])[] }): JSX.Element {
  return (
    <>
      <h3>
        <bdi>{table.label}</bdi>
      </h3>
      <Table {...table} count={rows.length} row={(index) => rows[index] ?? []} />
    </>
  );
}

/** A format's table, whose cells may be sentences. */
export function Sentences({ table: { title, header, rows } }: { table: Contents }): JSX.Element {
  return <Rows label={title} columns={evenColumns(header)} header={header} rows={rows} wraps />;
}

export function evenColumns(header: readonly string[]): string {
  return `repeat(${header.length}, minmax(5.5rem, 1fr))`;
}
