# Any other scheduler. As it stands this is for PBS Pro; docs/cluster.md has the lines for Grid Engine and LSF.
executor: cluster-generic
cluster-generic-submit-cmd: >-
  qsub -V -N chemocast -j oe -o .snakemake/
  -l select=1:ncpus={threads}:mem={resources.mem_mb}mb -l walltime=00:{resources.runtime}:00
cluster-generic-cancel-cmd: qdel
jobs: 100
cores: 2  # the most for one job; only forests and kernels on large panels gain from more
local-cores: 2  # for downloads, jobs of a few seconds, figures and the page
retries: 2  # each with twice the memory and time of the last
rerun-incomplete: true
latency-wait: 60
scheduler: greedy
