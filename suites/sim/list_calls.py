"""Reads preprocessed headers, and writes the rows that fixtures/sim/driver/bad_arguments.c wants."""
import re
import sys

PROTOTYPE = re.compile(r"(?:_t|[rR]esult|\*) ?\b((?:cu|nccl|nv[mrJP])\w+)\(([^(){};]+)\);")
# These differ from another function only in the width or type of their numbers, or in their stream.
TWIN = re.compile(r"_(64|ptsz|ptds)$|"
                  r"^cu(blas|blasXt|sparse|solverDn)I?[DCZ][a-z]{2}(?<!Cre|Des|Csr|Csc|Coo|Con)")


def row(name: str, listed: str, handles: set[str]) -> str:
    parameters = re.findall(r"\s*([^,]*[ *])(\w+) ?(?:,|$)", listed)
    arguments = (f"ARGUMENT({c_type}, {index})" for index, (c_type, _) in enumerate(parameters))
    described = (f'PARAMETER({c_type}, "{each}", {int(c_type.strip() in handles)})'
                 for c_type, each in parameters)
    return f"CALL({name}, ({', '.join(arguments)}), {', '.join(described)})"


def main() -> None:
    text = " ".join(sys.stdin.read().split())
    handles = set(re.findall(r"typedef (?:const )?struct \w+ (?:const )?\* ?(\w+);", text))
    for name, listed in dict(PROTOTYPE.findall(text)).items():
        if listed != "void" and not TWIN.search(name) and name != "nvrtcCompileProgram":  # it is slow
            print(row(name, listed, handles))


if __name__ == "__main__":
    main()
