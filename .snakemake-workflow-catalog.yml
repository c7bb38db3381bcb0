usage:
  mandatory-flags:
    desc: Install the chemocast package beside Snakemake first (pip install . in a clone). The workflow imports it.
    flags:
  software-stack-deployment:
    conda: true
    apptainer: false
    apptainer+conda: false
  report: true
