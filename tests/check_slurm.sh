#!/usr/bin/env bash
# Run the demo in this folder on a one-node Slurm of its own, which sees only loopback and ends
# with the script. Arguments go to `netchron workflow`, in place of --demo.
# Needs root, netchron[slurm], and Debian's slurmctld, slurmd, slurm-client, munge and iproute2.
set -euo pipefail

if [ $$ != 1 ]; then
  exec unshare --net --mount --pid --mount-proc --kill-child bash "$0" "$@"
fi
[ $# -gt 0 ] || set -- --demo

ip link set lo up
ip address add 127.0.0.2/8 dev lo # without a second address, getaddrinfo resolves nothing
mount -t tmpfs -o mode=755 slurm /etc/slurm
state=/etc/slurm
cores=$(nproc)
cat >$state/slurm.conf <<CONF
ClusterName=check
SlurmctldHost=$(hostname -s)(127.0.0.1)
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
AuthInfo=socket=$state/munge.socket
StateSaveLocation=$state/controller
SlurmdSpoolDir=$state/node
SlurmctldPidFile=$state/slurmctld.pid
SlurmdPidFile=$state/slurmd.pid
SlurmctldLogFile=$PWD/slurmctld.log
SlurmdLogFile=$PWD/slurmd.log
JobCompType=jobcomp/filetxt
JobCompLoc=$PWD/slurm_jobs.log
ProctrackType=proctrack/linuxproc
MpiDefault=none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU_Memory
SchedulerParameters=batch_sched_delay=0
# A job that takes more memory than it asked for is killed, as on a real cluster.
JobAcctGatherType=jobacct_gather/linux
JobAcctGatherFrequency=1
JobAcctGatherParams=OverMemoryKill
SlurmdParameters=config_overrides
NodeName=$(hostname -s) NodeAddr=127.0.0.1 CPUs=$cores RealMemory=32000
PartitionName=main Nodes=ALL Default=YES
CONF
rm -f slurm_jobs.log slurmctld.log slurmd.log

mungekey --create --keyfile $state/munge.key
munged --force --socket $state/munge.socket --key-file $state/munge.key \
  --pid-file $state/munged.pid --log-file $state/munged.log --seed-file $state/munged.seed
slurmctld
slurmd
timeout 60 bash -c 'until [ "$(sinfo --noheader --format=%t)" = idle ]; do sleep 1; done'

# This Slurm keeps no accounts, so sacct knows nothing.
run=(netchron workflow --profile slurm --cores "$cores" --slurm-status-command squeue
  --slurm-init-seconds-before-status-checks 2 --seconds-between-status-checks 2)
"${run[@]}" "$@"

ended=$(wc -l <slurm_jobs.log)
completed=$(grep -c JobState=COMPLETED slurm_jobs.log)
steps=$(grep -c "launch task" slurmd.log)
[ "$steps" = "$ended" ] || { echo "The jobs of a group ran in turn, not side by side." && exit 1; }
again=$("${run[@]}" "$@" 2>&1)
grep -q "Nothing to be done" <<<"$again"
echo "Slurm completed $completed of $ended jobs, and a second run did nothing."
