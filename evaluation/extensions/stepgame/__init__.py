"""Ways of asking StepGame, from chapter 4 of Fangjun Li's thesis."""
