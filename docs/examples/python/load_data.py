import json
import sys

positions, policies, results = [], [], []
with open(sys.argv[1], encoding="utf-8") as lines:
    for row in map(json.loads, lines):
        positions.append(row["position"])
        policies.append(row["policy"])
        results.append(row["result"])
print(len(positions), "positions, with a mean result of", round(sum(results) / len(results), 2))
