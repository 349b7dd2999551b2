import { closeSync, mkdirSync, openSync } from "node:fs";
import { dirname } from "node:path";
import Database from "libsql";
import { messageOf } from "../../../chain/rpc.js";
import { InputError } from "../../../core/errors.js";
import {
  BLOBS,
  type BlobKind,
  LEASE_KEY,
  LONGEST_LEASE_MS,
  type Retention,
  type Row,
  type Store,
  StoreError,
} from "./store.js";

/** "draw", so that another program's database is never written to. */
const APPLICATION_ID = 0x64726177;

const SCHEMA = `
  PRAGMA application_id = ${APPLICATION_ID};
  PRAGMA journal_mode = WAL;
  PRAGMA synchronous = FULL;
  CREATE TABLE IF NOT EXISTS facts (key TEXT PRIMARY KEY, value TEXT NOT NULL, until INTEGER);
  CREATE TABLE IF NOT EXISTS log (position INTEGER PRIMARY KEY, at INTEGER NOT NULL, text TEXT NOT NULL);
  CREATE TABLE IF NOT EXISTS blobs (kind TEXT, chunk INTEGER, data BLOB NOT NULL, PRIMARY KEY (kind, chunk));`;

type Value = string | number | Buffer;

export class SqliteStore implements Store {
  private readonly database: Database.Database;
  private readonly statements = new Map<string, Database.Statement>();

  constructor(readonly name: string) {
    try {
      mkdirSync(dirname(name), { recursive: true });
      // It holds the key that signs receipts.
      closeSync(openSync(name, "a", 0o600));
      this.database = new Database(name);
      this.database.exec("PRAGMA busy_timeout = 5000");
      const isOurs = this.first("PRAGMA application_id") === APPLICATION_ID;
      if (!isOurs && this.first("SELECT count(*) FROM sqlite_schema") !== 0)
        throw new Error("it is another program's database");
      this.database.exec(SCHEMA);
    } catch (error) {
      throw new InputError(`Cannot keep the queue in ${name}: ${messageOf(error)}. Choose another path with --db.`);
    }
  }

  claim(key: string, value: string): Promise<string> {
    return this.write(() => {
      this.run("INSERT OR IGNORE INTO facts (key, value) VALUES (?, ?)", key, value);
      return this.first("SELECT value FROM facts WHERE key = ?", key) as string;
    });
  }

  get(key: string): Promise<string | undefined> {
    return this.attempt(() => this.first("SELECT value FROM facts WHERE key = ?", key) as string | undefined);
  }

  put(key: string, value: string): Promise<void> {
    return this.write(() => {
      this.run("INSERT OR REPLACE INTO facts (key, value) VALUES (?, ?)", key, value);
    });
  }

  restate(identity: string): Promise<void> {
    return this.put("queue", identity);
  }

  append(texts: readonly string[]): Promise<number> {
    return this.write(() => {
      const last = this.first("SELECT coalesce(max(position), 0) FROM log") as number;
      this.run(
        "INSERT INTO log SELECT ? + key + 1, ?, value FROM json_each(?)",
        last,
        Date.now(),
        JSON.stringify(texts),
      );
      return last + texts.length;
    });
  }

  read(from: number, limit: number): Promise<Row[]> {
    // As one value, since each row that crosses from the native library costs more than parsing it here.
    const sql = `SELECT json_group_array(json_object('position', position, 'at', at, 'text', text))
      FROM (SELECT * FROM log WHERE position >= ? ORDER BY position LIMIT ?)`;
    return this.attempt(() => JSON.parse(this.first(sql, from, limit) as string) as Row[]);
  }

  saveChunk(chunk: number, blobs: Record<BlobKind, Buffer>, keep: Retention): Promise<void> {
    return this.write(() => {
      if (this.edge("max") !== chunk - 1) return;
      for (const kind of BLOBS) {
        this.run("INSERT INTO blobs VALUES (?, ?, ?)", kind, chunk, blobs[kind]);
        this.run("DELETE FROM blobs WHERE kind = ? AND chunk < ?", kind, keep[kind]);
      }
      this.run("DELETE FROM log WHERE position < ?", keep.position);
    });
  }

  blob(kind: BlobKind, chunk: number): Promise<Buffer | undefined> {
    return this.attempt(() => {
      const data = this.first("SELECT data FROM blobs WHERE kind = ? AND chunk = ?", kind, chunk) as
        Uint8Array | undefined;
      return data && Buffer.from(data);
    });
  }

  chunks(): Promise<{ first: number; last: number }> {
    return this.attempt(() => ({ first: Math.max(this.edge("min"), 1), last: this.edge("max") }));
  }

  lease(holder: string, milliseconds: number): Promise<boolean> {
    const sql = `INSERT INTO facts VALUES (?, ?, ?) ON CONFLICT DO UPDATE
      SET value = excluded.value, until = excluded.until WHERE value = excluded.value OR until NOT BETWEEN ? AND ?`;
    return this.write(() => {
      const now = Date.now();
      return this.run(sql, LEASE_KEY, holder, now + milliseconds, now, now + LONGEST_LEASE_MS) > 0;
    });
  }

  close(): void {
    this.database.close();
  }

  private edge(which: "min" | "max"): number {
    return this.first(`SELECT coalesce(${which}(chunk), 0) FROM blobs WHERE kind = 'tape'`) as number;
  }

  private statement(sql: string): Database.Statement {
    const statement = this.statements.get(sql) ?? this.database.prepare(sql);
    this.statements.set(sql, statement);
    return statement;
  }

  /** The first column of the first row. */
  private first(sql: string, ...values: Value[]): unknown {
    return (this.statement(sql).raw().get(values) as unknown[] | undefined)?.[0];
  }

  /** Returns how many rows it changed. */
  private run(sql: string, ...values: Value[]): number {
    return this.statement(sql).run(values).changes;
  }

  private attempt<Result>(work: () => Result): Promise<Result> {
    try {
      return Promise.resolve(work());
    } catch (error) {
      return Promise.reject(new StoreError(`The database ${this.name} failed: ${messageOf(error)}.`));
    }
  }

  private write<Result>(work: () => Result): Promise<Result> {
    return this.attempt(() => {
      this.database.exec("BEGIN IMMEDIATE");
      try {
        const result = work();
        this.database.exec("COMMIT");
        return result;
      } finally {
        if (this.database.inTransaction) this.database.exec("ROLLBACK");
      }
    });
  }
}
