# shellcheck shell=sh
# More steps, for tests on a real Slurm of their own: one node, on loopback.
# shellcheck source=suites/e2e/merge_steps.sh
. suites/e2e/merge_steps.sh

PATH=$PATH:/usr/sbin
for tool in munged slurmctld slurmd sbatch; do
    command -v "$tool" >/dev/null || skip "no $tool: install slurmctld, slurmd, slurm-client and munge"
done
# shellcheck disable=SC2046 # names of variables
unset CUDA_VISIBLE_DEVICES $(env | sed -En 's/^((SLURM|SBATCH|SQUEUE|SCANCEL)_[A-Z_]*)=.*/\1/p')
cluster=$GPUTEST_TMP/cluster
export SLURM_CONF="$cluster/slurm.conf"

stop_cluster() {
    scancel --signal=KILL --full --me 2>/dev/null || true
    # shellcheck disable=SC2086 # a list
    kill -KILL $daemons 2>/dev/null || true
    wait
    rm -rf "$GPUTEST_TMP"
}

# Starts it, as the present user. The node has four CPUs and two GPUs, and partition `p` is the default.
start_cluster() {
    mkdir -p "$cluster/state" "$cluster/spool"
    ln -s /dev/null "$cluster/gpu0"
    ln -s /dev/zero "$cluster/gpu1"
    ports=$(python3 -c 'import socket
held = [socket.create_server(("127.0.0.1", 0)) for _ in range(2)]
print(*(each.getsockname()[1] for each in held))')
    echo "Name=gpu Type=fake File=$cluster/gpu[0-1]" >"$cluster/gres.conf"
    cat >"$SLURM_CONF" <<END
ClusterName=test
SlurmctldHost=localhost(127.0.0.1)
SlurmctldPort=${ports% *}
SlurmdPort=${ports#* }
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmUser=$(id -un)
SlurmdUser=$(id -un)
AuthInfo=socket=$cluster/munge.socket
StateSaveLocation=$cluster/state
SlurmdSpoolDir=$cluster/spool
SlurmctldPidFile=$cluster/slurmctld.pid
SlurmdPidFile=$cluster/slurmd.pid
ProctrackType=proctrack/linuxproc
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=batch_sched_delay=0,sched_interval=1,sched_min_interval=0
MailProg=/bin/true
SlurmdParameters=config_overrides
GresTypes=gpu
NodeName=n1 NodeHostname=localhost NodeAddr=127.0.0.1 CPUs=4 Gres=gpu:fake:2
PartitionName=p Nodes=n1 Default=YES State=UP
PartitionName=other Nodes=n1 State=UP
END
    (umask 077 && head -c 128 /dev/urandom >"$cluster/munge.key")
    # Only this user can reach its socket, which munged takes for a mistake unless it is forced.
    munged --foreground --force --key-file="$cluster/munge.key" --socket="$cluster/munge.socket" \
        --pid-file="$cluster/munge.pid" --seed-file="$cluster/munge.seed" >"$cluster/munge.log" 2>&1 &
    daemons=$!
    trap stop_cluster EXIT
    await "$cluster/munge.socket"
    slurmctld -D -c >"$cluster/slurmctld.log" 2>&1 &
    daemons="$daemons $!"
    slurmd -D -N n1 >"$cluster/slurmd.log" 2>&1 &
    daemons="$daemons $!"
    until [ "$(sinfo --noheader --partition=p --format=%T 2>/dev/null)" = idle ]; do
        for pid in $daemons; do
            kill -0 "$pid" 2>/dev/null || fail "Slurm did not start: $(cat "$cluster"/*.log)"
        done
        sleep 0.1
    done
}

# submit ARGUMENTS...: starts `gputest run --slurm` in the background.
submit() {
    gputest run --slurm "$@" >"$printed" 2>&1 &
    submitter=$!
}

# ends STATUS: waits for that run, which must leave nothing in the queue.
ends() {
    status=0
    wait "$submitter" || status=$?
    [ "$status" = "$1" ] || fail "it exited with $status, not $1"
    equal "$(squeue --noheader --states=PENDING,RUNNING)" ""
}
