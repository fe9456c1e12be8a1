// The filters and the open case live in the fragment of the address, so a link can share them.

// Null if the fragment is empty or only names a section.
export function readAddress() {
  return location.hash.includes("=") ? new URLSearchParams(location.hash.slice(1)) : null;
}

// Sets these parameters and keeps the others. An empty value removes its parameter.
export function writeAddress(changes) {
  const parameters = readAddress() || new URLSearchParams();
  for (const [name, value] of Object.entries(changes)) {
    if (value === "") parameters.delete(name);
    else parameters.set(name, value);
  }
  history.replaceState(null, "", `#${parameters}`);
}
