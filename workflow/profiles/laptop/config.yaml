# One machine. To cap the memory that jobs use together, add --resources mem_mb=8000.
cores: all
rerun-incomplete: true
scheduler: greedy  # the default solves an integer program each time a job ends
