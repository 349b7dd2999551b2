# The keeper. Build it in a folder that holds one drawproof tarball, as docs/keeper.md says.
FROM node:22-bookworm-slim AS install
WORKDIR /opt/drawproof
COPY drawproof-*.tgz drawproof.tgz
# Of the optional dependencies, the keeper needs only the one for its metrics.
RUN npm install --prefix . --omit=optional --ignore-scripts --no-audit --no-fund ./drawproof.tgz prom-client@15

FROM node:22-bookworm-slim
COPY --from=install /opt/drawproof/node_modules /opt/drawproof/node_modules
RUN install -d -o node -g node /var/lib/drawproof
# The image's user "node", by number, which Kubernetes needs to tell that it is not root.
USER 1000:1000
WORKDIR /var/lib/drawproof
VOLUME /var/lib/drawproof
EXPOSE 9464
HEALTHCHECK --interval=1m --timeout=30s CMD ["node", "-e", "fetch('http://127.0.0.1:9464/health').then(({ ok }) => process.exit(ok ? 0 : 1))"]
# With no shell or npx in between, SIGTERM reaches the keeper. Further flags follow the image's name.
ENTRYPOINT ["/opt/drawproof/node_modules/.bin/drawproof", "keeper", "--host", "0.0.0.0", "--evidence", "/var/lib/drawproof/evidence"]
