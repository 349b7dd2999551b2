import { commonFlags, meaning, type Typed } from "../../command/flags.js";

export const keeperFlags = {
  evidence: { value: "folder", help: "Where each day's evidence file goes (default: .drawproof/evidence)" },
  port: meaning(commonFlags.port, "Serve /health and /metrics on this port; 0 takes a free one (default: 9464)"),
  host: {
    value: "address",
    help: "The address to listen on. Any but loopback needs the variable DRAWPROOF_TOKEN (default: 127.0.0.1)",
  },
  webhook: {
    value: "url",
    help: "Post lasting problems and finished days here, as for Slack or Discord (default: the variable DRAWPROOF_WEBHOOK)",
  },
  poll: { value: "duration", help: "How often to look at the chain while a day is under way (default: 10s)" },
  patience: {
    value: "duration",
    help: "How long a problem may last before /health fails and the webhook is told (default: 30m)",
  },
};

declare module "../../command/flags.js" {
  interface Args extends Typed<typeof keeperFlags> {}
}
