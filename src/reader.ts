export { httpRpc } from "./chain/http.js";
