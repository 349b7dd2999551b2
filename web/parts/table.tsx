import type { ComponentChildren, JSX } from "preact";
import { useId } from "preact/hooks";
import type { Table as Contents } from "../../src/core/format.js";
import { type Layout, layoutOf } from "./columns.js";
import { ROW_HEIGHT, ROWS_IN_VIEW } from "./rows-in-view.js";
import { useRowsInView } from "./use-rows-in-view.js";

interface TableProps extends Layout {
  label: string;
  header: readonly string[];
  count: number;
  row: (index: number) => readonly ComponentChildren[];
  /** The reader's own rows. */
  own?: readonly number[];
  /** The row that does not add up. */
  faulty?: number;
  selected?: number;
  onSelect?: (index: number) => void;
}

/** Arrow keys scroll it, or move its selection. */
export function Table(props: TableProps): JSX.Element {
  const { label, header, columns, count, row, onPhone, own = [], faulty, selected, onSelect } = props;
  const id = useId();
  const { box, body, shown, rowHeight, bodyStyle, onScroll } = useRowsInView(count, selected ?? faulty ?? own[0]);

  function onKeyDown(event: KeyboardEvent): void {
    const step = { ArrowDown: 1, ArrowUp: -1, PageDown: ROWS_IN_VIEW, PageUp: -ROWS_IN_VIEW, End: count, Home: -count }[
      event.key
    ];
    if (onSelect === undefined || step === undefined || count === 0) return;
    event.preventDefault();
    onSelect(Math.min(Math.max((selected ?? -1) + step, 0), count - 1));
  }

  return (
    <div
      class={onPhone ? "table folding" : "table"}
      ref={box}
      role={onSelect ? "grid" : "table"}
      aria-label={label}
      aria-rowcount={count + 1}
      aria-activedescendant={onSelect && shown.includes(selected ?? -1) ? `${id}-${selected ?? ""}` : undefined}
      tabIndex={0}
      style={{
        "--columns": columns,
        "--first": onPhone?.first,
        "--row": `${rowHeight}px`,
        "--view": `${(ROWS_IN_VIEW + 1.5) * ROW_HEIGHT}px`,
      }}
      onScroll={onScroll}
      onKeyDown={onKeyDown}
    >
      <div role="row" class="head" aria-rowindex={1}>
        {header.map((title, column) => (
          <span role="columnheader" class={onPhone?.cells[column]}>
            {title}
          </span>
        ))}
      </div>
      <div role="rowgroup" ref={body} style={bodyStyle}>
        {shown.map((index) => (
          <div
            key={index}
            id={`${id}-${index}`}
            role="row"
            class={index === faulty ? "faulty" : undefined}
            aria-rowindex={index + 2}
            aria-current={own.includes(index) || undefined}
            aria-selected={onSelect && index === selected}
            onClick={() => onSelect?.(index)}
          >
            {row(index).map((cell, column) => (
              <span role={onSelect ? "gridcell" : "cell"} class={onPhone?.cells[column]} data-heading={header[column]}>
                {typeof cell === "string" ? cell && <bdi>{cell}</bdi> : cell}
              </span>
            ))}
          </div>
        ))}
      </div>
    </div>
  );
}

/** A table of text, under its title. */
export function Titled({ table, ...marks }: { table: Contents } & Pick<TableProps, "own" | "faulty">): JSX.Element {
  const { title, header, rows } = table;
  return (
    <>
      <h3>
        <bdi>{title}</bdi>
      </h3>
      <Table
        label={title}
        header={header}
        {...layoutOf(table)}
        count={rows.length}
        row={(index) => rows[index] ?? []}
        {...marks}
      />
    </>
  );
}
