/** Hashes the page's local storage, so that none of it leaves the tab. */
function storedDigest() {
  let hash = 0;
  for (const key of Object.keys(localStorage).sort()) {
    const entry = key + localStorage.getItem(key);
    for (let i = 0; i < entry.length; i++) hash = (Math.imul(hash, 31) + entry.charCodeAt(i)) | 0;
  }
  return hash;
}
