# shellcheck shell=sh
# Answers what builds ask nvidia-smi, for a device that has no driver. The script that reads this
# file has set $capability, such as 9.0.
name="gputest simulated GPU"
fields='' format='' is_listing=''
while [ $# -gt 0 ]; do
    case $1 in
    --query-gpu=*) fields=${1#*=} ;;
    --format=*) format=${1#*=} ;;
    --query-gpu) fields=$2 && shift ;;
    --format) format=$2 && shift ;;
    -L | --list-gpus) is_listing=1 ;;
    esac
    shift
done

if [ -z "$fields" ]; then
    echo "GPU 0: $name"
    [ -n "$is_listing" ] || echo "gputest stands in for nvidia-smi here."
    exit 0
fi
row=''
for field in $(echo "$fields" | tr , ' '); do
    case $field in
    compute_cap) value=${capability:?} ;;
    name | gpu_name) value=$name ;;
    count) value=1 ;;
    index) value=0 ;;
    *) value="[N/A]" ;;
    esac
    row=${row:+$row, }$value
done
case $format in
*noheader*) ;;
*) echo "$fields" | sed 's/,/, /g' ;;
esac
echo "$row"
