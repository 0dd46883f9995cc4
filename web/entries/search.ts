/** The worker behind Material's search box. It speaks in Material's numbered messages. */
import { type Entry, search } from "../search/rank.ts";

const [SETUP, READY, QUERY, RESULT] = [0, 1, 2, 3];
let entries: Entry[] = [];

onmessage = ({ data: { type, data } }) => {
  if (type === SETUP) {
    entries = data.docs;
    postMessage({ type: READY });
  } else if (type === QUERY) {
    postMessage({ type: RESULT, data: { items: search(entries, data) } });
  }
};
