// A macro, because Cesium derives its other passes by rewriting the text of `main`'s output.
#define paint(color) out_FragColor = czm_gammaCorrect(color)
