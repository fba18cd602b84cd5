// @ts-check
// The pass in a team's link. It leaves the address at once, so that it is in no link that the reader copies.

import {amended, param} from './address.js';

const STORED_PASS = 'cqlens.pass';

/** Call it before the address is read. A tab keeps its own pass, and a new tab starts with the latest. */
export function takePass() {
  if (!param('pass')) return;
  for (const storage of [sessionStorage, localStorage]) storage.setItem(STORED_PASS, param('pass'));
  history.replaceState(null, '', amended({pass: ''}));
}

/** Only the page that links open uses a pass. The other asks for a token, or is behind a sign-on. */
export function passHeaders() {
  const pass = location.pathname.endsWith('/team')
    && (sessionStorage.getItem(STORED_PASS) ?? localStorage.getItem(STORED_PASS));
  return new Headers(pass ? {Authorization: `Bearer ${pass}`} : {});
}
