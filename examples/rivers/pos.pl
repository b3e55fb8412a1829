% Every pair in which the first river's water reaches the second.
reaches(alder, birch).   reaches(alder, cedar).   reaches(alder, delta).
reaches(aspen, birch).   reaches(aspen, cedar).   reaches(aspen, delta).
reaches(birch, cedar).   reaches(birch, delta).
reaches(beech, cedar).   reaches(beech, delta).
reaches(cedar, delta).
reaches(elm, fir).       reaches(elm, gorse).     reaches(elm, heath).
reaches(fir, gorse).     reaches(fir, heath).
reaches(gorse, heath).
