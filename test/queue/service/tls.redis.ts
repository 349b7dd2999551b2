import { expect } from "chai";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:tls";
import { failureOf, runNode } from "../../support/process.js";
import { eventually, PASSWORD, redisServers, SENTINEL_PASSWORD } from "./redis-servers.js";

describe("with Redis: TLS", () => {
  const start = redisServers();
  const OPEN = "tls-auth-clients no";
  let tls, trust, identity;
  before(() => {
    tls = start.certificates("DNS:localhost,DNS:redis.test,IP:127.0.0.1,IP:::1");
    trust = `cacert=${tls.authority}`;
    identity = `cert=${tls.cert}&key=${tls.key}`;
  });
  const urlOf = ({ port }, query = "", host = "127.0.0.1") => `rediss://:${PASSWORD}@${host}:${port}?${query}`;
  const refusalOf = async (url) => (await failureOf(start.store(url))).message;

  it("serves with an authority from NODE_EXTRA_CA_CERTS, and does not start without it", async () => {
    const url = urlOf(await start.redis([OPEN], tls));
    const service = await start.service(url, [], { NODE_EXTRA_CA_CERTS: tls.authority });
    expect(await service.call("POST", "/v1/tickets", { player: "a", rating: 1 })).to.have.property("receipt");
    const { code, stdout, stderr } = await runNode(["dist/src/cli/main.js", "serve", "--port", "0", "--redis", url]);
    expect(code).to.not.equal(0);
    expect(stdout + stderr)
      .to.include("its certificate is not trusted")
      .and.not.include(PASSWORD);
  });

  it("shows a client certificate, over IPv6 too", async () => {
    const redis = await start.redis([], tls);
    // An IPv4-mapped address is written like any of IPv6, and needs no ::1 on the machine.
    const store = await start.store(urlOf(redis, `${trust}&${identity}&sni=redis.test`, "[::ffff:127.0.0.1]"));
    expect(await store.append(["a"])).to.equal(1);
    expect(await refusalOf(urlOf(redis, trust))).to.include("client certificate");
    expect(await refusalOf(`redis://127.0.0.1:${redis.port}`)).to.include("It may require TLS");
  });

  it("refuses a certificate for another name", async () => {
    const redis = await start.redis([OPEN], tls);
    expect(await refusalOf(urlOf(redis, `${trust}&sni=other.test`))).to.include("other.test. is not in the cert's");
  });

  it("sends the host's name, or the one that it is given", async () => {
    const names = [];
    const server = createServer({ cert: readFileSync(tls.cert), key: readFileSync(tls.key) }, (socket) => {
      names.push(socket.servername);
      socket.destroy();
    }).listen(0, "127.0.0.1");
    await once(server, "listening");
    try {
      await refusalOf(urlOf(server.address(), `${trust}&family=4`, "localhost"));
      await refusalOf(urlOf(server.address(), `${trust}&sni=redis.test`));
      await refusalOf(urlOf(server.address(), trust));
    } finally {
      server.close();
    }
    expect(names).to.deep.equal(["localhost", "redis.test", false]);
  });

  it("refuses a key that is not the certificate's", async () => {
    const url = urlOf({ port: 1 }, `cert=${tls.cert}&key=${tls.authorityKey}`);
    expect(await refusalOf(url)).to.include("cert and key name no certificate and its key");
  });

  it("follows a failover by Sentinel, and says why it cannot use a sentinel", async () => {
    const { primary } = await start.primaryAndReplica([], tls);
    const { port } = await start.sentinel(primary, { tls });
    const url = (name, query) =>
      `rediss+sentinel://:${PASSWORD}@127.0.0.1:${port}/${name}?${query}&sentinelPassword=${SENTINEL_PASSWORD}`;
    expect(await refusalOf(url("main", identity))).to.include("its certificate is not trusted");
    expect(await refusalOf(url("other", `${trust}&${identity}`))).to.include("No such master");
    const store = await start.store(url("main", `${trust}&${identity}`));
    await store.append(["a"]);
    await primary.kill();
    expect(await eventually(() => store.append(["b"]))).to.equal(2);
  });
});
