// Mocha's workers send their results as JSON. A failure that holds a BigInt would be lost, with the rest of its file.
const send = process.send?.bind(process);
const printable = (_, value) => (typeof value === "bigint" ? `${value}n` : value);
if (send) process.send = (message, ...rest) => send(JSON.parse(JSON.stringify(message, printable)), ...rest);
