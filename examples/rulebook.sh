#!/bin/sh
# The rulebook's worked examples. Run it in an empty folder.
set -e

cat > ratings.csv <<END
Land,Ernæring,Helse,Infrastruktur,Utdanning
Somalia,12,7,6,10
Brasil,7,4,9,6
India,0,0,1,0
Sudan,2,3,2,2
END

echo "== Petter feeds Somalia. Trine builds in Brasil, and the next card there pays less."
bistand-sheet new --from ratings.csv --player Petter --player Trine --player Muhammed
bistand-sheet play Somalia ernaering Petter
bistand-sheet play Brasil infrastruktur Trine
bistand-sheet show Brasil

echo "== India reaches 0 before Muhammed has repaid, and the others get home first. The amount is ours."
bistand-sheet loan Muhammed 5000
bistand-sheet play India infrastruktur Trine
bistand-sheet home Petter
bistand-sheet home Trine

echo "== Ronny has fewer certificates than Rikke and Alf, but Sudan is lowest."
export BISTAND_FILE=score.xlsx
bistand-sheet new --from ratings.csv --player Rikke:Brasil --player Alf:Somalia --player Ronny:Sudan --player Mektor
bistand-sheet adjust India helse 9
bistand-sheet count Rikke 20
bistand-sheet count Alf 18
bistand-sheet count Ronny 15
bistand-sheet count Mektor 9
bistand-sheet finish
bistand-sheet score
