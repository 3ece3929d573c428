package main

import (
	"math"
	"slices"
)

// A vector holds the constant 1 and the six signals, or their weights.
type vector [7]float64

func (v vector) dot(other vector) (sum float64) {
	for i := range v {
		sum += v[i] * other[i]
	}
	return sum
}

// An example is a labelled prompt, measured against its skill.
type example struct {
	repo     string
	signals  vector
	positive bool
	// logit is what some weights made of it. Above 0 it is predicted to trigger.
	logit float64
}

// fit returns the weights of a logistic regression with a light ridge penalty.
func fit(examples []example) (weights vector) {
	const sweeps, ridge = 600, 1.0 / 3
	importance := importances(examples)
	logits := make([]float64, len(examples))
	// Each step is Newton's, along one weight.
	for step := range sweeps * len(weights) {
		k := step % len(weights)
		var slope, curvature float64
		if k > 0 {
			slope, curvature = ridge*weights[k], ridge
		}
		for i, e := range examples {
			p := 1 / (1 + math.Exp(-logits[i]))
			miss := p
			if e.positive {
				miss--
			}
			slope += importance[i] * miss * e.signals[k]
			curvature += importance[i] * p * (1 - p) * e.signals[k] * e.signals[k]
		}
		weights[k] -= slope / curvature
		for i, e := range examples {
			logits[i] -= slope / curvature * e.signals[k]
		}
	}
	return weights
}

// importances lets a repository count by the square root of its size, so that one
// author's habits do not set the weights, and lets the two labels count alike.
func importances(examples []example) []float64 {
	size, total := map[string]float64{}, map[bool]float64{}
	for _, e := range examples {
		size[e.repo]++
	}
	for _, e := range examples {
		total[e.positive] += 1 / math.Sqrt(size[e.repo])
	}
	importance := make([]float64, len(examples))
	for i, e := range examples {
		importance[i] = float64(len(examples)) / 2 / math.Sqrt(size[e.repo]) / total[e.positive]
	}
	return importance
}

// leaveOut scores each repository with weights that were fitted to the others.
func leaveOut(examples []example) []example {
	scored := slices.Clone(examples)
	weights := map[string]vector{}
	for i, e := range scored {
		if _, ok := weights[e.repo]; !ok {
			weights[e.repo] = fit(slices.DeleteFunc(slices.Clone(examples), func(other example) bool { return other.repo == e.repo }))
		}
		scored[i].logit = weights[e.repo].dot(e.signals)
	}
	return scored
}

// quality returns the balanced accuracy and the area under the ROC curve.
func quality(examples []example) (balancedAccuracy, auc float64) {
	count, right := map[bool]float64{}, map[bool]float64{}
	for _, e := range examples {
		count[e.positive]++
		if e.logit >= 0 == e.positive {
			right[e.positive]++
		}
		for _, other := range examples {
			switch {
			case !e.positive || other.positive:
			case e.logit > other.logit:
				auc++
			case e.logit == other.logit:
				auc += 0.5
			}
		}
	}
	return (right[true]/count[true] + right[false]/count[false]) / 2, auc / count[true] / count[false]
}
