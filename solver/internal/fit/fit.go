package main

import (
	"fmt"
	"math"
	"slices"

	"cratemill/solver/internal/measure"
)

// prediction is a model's difficulty for a level, beside the share of attempts that did fail.
type prediction struct {
	collection         string
	difficulty, failed float64
}

func (c candidate) usable(samples []sample) []sample {
	return slices.DeleteFunc(slices.Clone(samples), func(s sample) bool { return c.terms(s) == nil })
}

// fit finds the weights by least squares on the log of the odds of failure. Every level counts the same.
func (c candidate) fit(samples []sample) (measure.Model, error) {
	var rows [][]float64
	for _, s := range samples {
		row := []float64{1}
		for _, term := range c.terms(s) {
			row = append(row, float64(term)/measure.One)
		}
		// Half an attempt on each side keeps the odds finite.
		rows = append(rows, append(row, math.Log2((float64(s.played-s.solved)+0.5)/(float64(s.solved)+0.5))))
	}
	weights, ok := leastSquares(rows, 1+len(c.model.Weights))
	if !ok {
		return measure.Model{}, fmt.Errorf("the levels are too few, or too alike, to fit the model %q", c.name)
	}
	fixed := func(weight float64) int64 { return int64(math.Round(weight * measure.One)) }
	model := measure.Model{Base: fixed(weights[0]), Weights: slices.Clone(c.model.Weights)}
	for i := range model.Weights {
		model.Weights[i].Value = fixed(weights[1+i])
	}
	return model, nil
}

func (c candidate) predict(model measure.Model, samples []sample) []prediction {
	var predictions []prediction
	for _, s := range samples {
		failed := float64(s.played-s.solved) / float64(s.played)
		predictions = append(predictions, prediction{s.collection, float64(model.Tenths(c.terms(s))), failed})
	}
	return predictions
}

// crossValidate predicts each collection from weights that were fitted to the others.
func (c candidate) crossValidate(samples []sample) ([]prediction, error) {
	var predictions []prediction
	for _, name := range collections(samples) {
		others := slices.DeleteFunc(slices.Clone(samples), func(s sample) bool { return s.collection == name })
		model, err := c.fit(others)
		if err != nil {
			return nil, fmt.Errorf("without %s: %w", name, err)
		}
		predictions = append(predictions, within(c.predict(model, samples), name)...)
	}
	return predictions, nil
}

func within(predictions []prediction, collection string) []prediction {
	return slices.DeleteFunc(slices.Clone(predictions), func(p prediction) bool { return p.collection != collection })
}
