#!/usr/bin/env bash
# Run a command beside a one-node SLURM on loopback, and stop that SLURM afterwards. Needs root, on Debian.
#   .ci/slurm.sh COMMAND [ARGUMENT ...]
set -euo pipefail

config=/etc/slurm/slurm.conf  # Snakemake's job steps drop SLURM_CONF, so it has to be here
if [[ -e $config || -L $config || -n ${SLURM_CONF:-} ]] || grep -qxsE 'slurmctld|slurmd' /proc/[0-9]*/comm; then
    echo "SLURM is already configured or running on this machine; leaving it alone." >&2
    exit 1
fi
if [[ $EUID -ne 0 ]]; then
    echo "Starting SLURM needs root." >&2
    exit 1
fi

export PATH=$PATH:/usr/sbin
if ! command -v slurmctld > /dev/null || ! command -v munged > /dev/null; then
    apt-get update -qq
    # RUNLEVEL=1 keeps the packages from starting daemons of their own.
    RUNLEVEL=1 DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends slurm-wlm munge > /dev/null
fi

state=$(mktemp -d)
chmod 755 "$state"
daemons=()
stop() {
    trap '' INT TERM  # a second signal must not leave the config behind
    timeout 10 scancel --quiet --user root 2> /dev/null || true
    for pid in "${daemons[@]}"; do
        kill "$pid" 2> /dev/null && wait "$pid" || true
    done
    rm -rf "$config" "$state"
}
trap stop EXIT
trap 'exit 143' INT TERM

node=$(hostname -s)
mkdir -p /etc/slurm "$state"/{saved,spool}
cat > "$config" <<EOF
ClusterName=local
SlurmctldHost=$node(127.0.0.1)
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmUser=root
SlurmdUser=root
AuthType=auth/munge
AuthInfo=socket=$state/munge.socket
StateSaveLocation=$state/saved
SlurmdSpoolDir=$state/spool
SlurmctldPidFile=$state/slurmctld.pid
SlurmdPidFile=$state/slurmd.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
JobAcctGatherType=jobacct_gather/none
AccountingStorageType=accounting_storage/none
SelectType=select/cons_tres
SelectTypeParameters=CR_Core
SchedulerParameters=batch_sched_delay=0,sched_min_interval=0
SlurmdParameters=config_overrides
MpiDefault=none
MailProg=/bin/true
ReturnToService=2
MinJobAge=3600
NodeName=$node NodeAddr=127.0.0.1 CPUs=$(nproc) RealMemory=$(awk '/MemTotal/ {print int($2 / 1100)}' /proc/meminfo)
PartitionName=main Nodes=$node Default=YES MaxTime=INFINITE State=UP
EOF

start() {
    "$@" > "$state/$1.log" 2>&1 &
    daemons=("$!" "${daemons[@]}")  # they stop in the opposite order
}
wait_for() {
    for _ in {1..60}; do
        "$@" && return
        sleep 0.5
    done
    tail "$state"/*.log >&2
    exit 1
}
node_is_idle() { [[ $(sinfo --noheader --format %t 2> /dev/null) == idle ]]; }

mungekey --create --keyfile "$state/munge.key"
start munged --foreground --force --key-file "$state/munge.key" --socket "$state/munge.socket" \
    --pid-file "$state/munged.pid" --seed-file "$state/munged.seed"
wait_for test -S "$state/munge.socket"
start slurmctld -D
start slurmd -D
wait_for node_is_idle

CHEMOCAST_TEST_SLURM=1 "$@"
