% An invented river system. flows_into(A, B): A ends in B.
flows_into(alder, birch).   flows_into(aspen, birch).
flows_into(birch, cedar).   flows_into(beech, cedar).
flows_into(cedar, delta).   flows_into(elm, fir).
flows_into(fir, gorse).     flows_into(gorse, heath).
