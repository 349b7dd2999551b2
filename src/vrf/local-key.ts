import { hashText } from "../formats/words.js";
import { keyHashOf, publicKeyOf } from "./prove.js";

/** No secret at all: whoever reads this can foresee the local oracle's words, which is why it stays on local chains. */
export const LOCAL_SECRET_KEY = hashText("drawproof local oracle");

export const LOCAL_KEY_HASH = keyHashOf(publicKeyOf(LOCAL_SECRET_KEY));
