export default {
  // So that the built files work in any folder of any host.
  base: "./",
  build: { rolldownOptions: { checks: { bundlerTimings: false } } },
  worker: { format: "es" },
};
