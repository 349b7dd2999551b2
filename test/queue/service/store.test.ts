import { expect } from "chai";
import Database from "libsql";
import { offsetsOfLiveReplicas } from "../../../src/queue/service/store/redis-replication.js";
import { parseRedisUrl } from "../../../src/queue/service/store/redis-url.js";
import { SqliteStore } from "../../../src/queue/service/store/sqlite.js";
import { scratchFolder } from "../../support/process.js";
import { itKeepsFactsBlobsAndLeases } from "./stores.js";

describe("the queue's store in SQLite", () => {
  const file = scratchFolder();
  let [databases, store] = [0, undefined];
  beforeEach(() => (store = new SqliteStore(file(`${++databases}.db`))));
  afterEach(() => store.close());

  itKeepsFactsBlobsAndLeases(() => store);

  it("restates the queue's identity", async () => {
    await store.claim("queue", "old");
    await store.restate("new");
    expect(await store.claim("queue", "another")).to.equal("new");
  });

  it("is not bound by the lease of release 0.2.0", async () => {
    const database = new Database(store.name);
    database.exec(`INSERT INTO facts VALUES ('lease', 'old', ${Date.now() + 30_000})`);
    database.close();
    expect(await store.lease("new", 1_000)).to.equal(true);
  });
});

describe("Redis's list of its replicas", () => {
  it("counts those that are online and heard from, also with a lag of -1", () => {
    const info = [
      "slave0:ip=::1,port=1,state=online,offset=10,lag=0",
      "slave1:ip=::1,port=2,state=online,offset=20,lag=-1",
      "slave2:ip=::1,port=3,state=online,offset=30,lag=9",
      "slave3:ip=::1,port=4,state=wait_bgsave,offset=0,lag=0",
    ];
    expect(offsetsOfLiveReplicas(info.join("\r\n"))).to.deep.equal([10, 20]);
  });
});

describe("Redis's URL", () => {
  const file = scratchFolder();

  it("names sentinels, the primary, the database and both passwords", () => {
    const { name, options } = parseRedisUrl(
      "rediss+sentinel://ada:p%40ss@one,[::1]:5000/main/2?sentinelUsername=ben&sentinelPassword=a%26b",
    );
    expect(name).to.equal("Redis main of the sentinels at one,[::1]:5000");
    expect(options).to.deep.include({
      sentinels: [
        { host: "one", port: 26379 },
        { host: "::1", port: 5000 },
      ],
      ...{ name: "main", db: 2, username: "ada", password: "p@ss", enableTLSForSentinelMode: true },
      ...{ sentinelUsername: "ben", sentinelPassword: "a&b" },
    });
  });

  it("is read as release 0.2.0 read it", () => {
    const { options } = parseRedisUrl("redis://:p@ss@[::1]/1?db=2&family=6&password=other&tls=true");
    expect(options).to.include({ host: "::1", port: 6379, db: 1, family: 6, password: "p@ss" });
    expect(options.tls).to.be.an("object");
  });

  it("is refused with the cause, and with no part of a password", () => {
    const form = "must be like redis://";
    for (const [url, cause] of [
      ["http://:hunter2@host", form],
      ["redis://:hunter2@", form],
      ["redis://:hunter2", form],
      ["redis://:hunter2%@host", form],
      ["redis://:hunter2@one,two", form],
      ["redis://ada:12/hunter2@host", form],
      ["redis://ada:12#hunter2@host", form],
      ["redis://ada:12?hunter2=x@host", form],
      ["redis+sentinel://:hunter2@one,,two/main", form],
      ["redis+sentinel://ada:hunter2/main", form],
      ["redis+sentinel://:hunter2@one", "must name the primary"],
      ["redis+sentinel://one/main?sentinelPassword=a&hunter2", "unknown parameter after sentinelPassword"],
      ["redis+sentinel://one/main?role=slave", 'unknown parameter "role"'],
      ["redis://host?pasword=hunter2", 'unknown parameter "pasword"'],
      ["redis://host/hunter2", "the database must be a whole number"],
      ["redis://host?family=5", "family must be one of 0, 4, 6"],
      ["redis://host?minReplicas=-1", "minReplicas must be a whole number"],
      ["redis://host?minReplicas=1&waitForReplicas=false", "contradicts"],
      ["redis://host?cacert=ca.pem", "cacert needs TLS"],
      [`rediss://host?cacert=${file("hunter2")}`, "the file that cacert names in Redis's URL: ENOENT"],
      [`rediss://host?cacert=${file("text", "hunter2")}`, "cacert names no certificate"],
      [`rediss://host?key=${file("text")}`, "cert and key go together"],
    ])
      expect(() => parseRedisUrl(url), url)
        .to.throw(cause)
        .with.property("message")
        .that.does.not.include("hunter2");
  });
});
