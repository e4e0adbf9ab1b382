/** Node from a package manager loads libraries that lie beside it, so a copy of it does not start elsewhere. */
exports.isNodePortable = !Object.entries(process.config.variables).some(
  ([name, value]) => name.startsWith('node_shared') && String(value) === 'true',
);
