// The official TypeScript client: node client.mjs VERSION TIDINGS CALLS. It prints what it got.

import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";

const [version, command, calls] = process.argv.slice(2);
const mode = version < "2026" ? "legacy" : { pin: version };
const client = new Client({ name: "test", version: "1" }, { versionNegotiation: { mode } });
await client.connect(new StdioClientTransport({ command, args: ["mcp"], env: process.env }));

const { tools } = await client.listTools();
const results = {};
for (const [name, given] of Object.entries(JSON.parse(calls))) {
  results[name] = await client.callTool({ name, arguments: given });
}
console.log(JSON.stringify({ version: client.getNegotiatedProtocolVersion(), tools, results }));
await client.close();
