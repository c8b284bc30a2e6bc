# Submits a value for a case to a firm's portal: sh portal.sh CASE VALUE
read -r seal < "$1"
case $(printf %s "$2" | sha256sum) in
  "$seal"*) echo "200 accepted" ;;
  *) echo "422 rejected"; exit 1 ;;
esac
