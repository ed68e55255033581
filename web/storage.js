// What the page remembers. A browser may refuse to store, and the page then goes on without.

function shelf(storage) {
  return {
    read(name) {
      try {
        return JSON.parse(storage().getItem(`sprague.${name}`));
      } catch {
        return null;
      }
    },
    write(name, value) {
      try {
        storage().setItem(`sprague.${name}`, JSON.stringify(value));
      } catch {
        // It is full, or switched off.
      }
    },
  };
}

export const forGood = shelf(() => localStorage);
export const forThisTab = shelf(() => sessionStorage);

export const wasReloaded = performance.getEntriesByType("navigation")[0]?.type === "reload";
