# SLURM. Name your account and partition with --default-resources slurm_account=NAME slurm_partition=NAME.
executor: slurm
jobs: 100
cores: 2  # the most for one job; only forests and kernels on large panels gain from more
local-cores: 2  # for downloads, jobs of a few seconds, figures and the page
retries: 2  # each with twice the memory and time of the last
rerun-incomplete: true
latency-wait: 60
scheduler: greedy
# Under sacct the plugin waits for ever on a cancelled job, and on any job where there is no accounting.
slurm-status-command: squeue
slurm-init-seconds-before-status-checks: 5
