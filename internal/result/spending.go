package result

// Spending is what a command asked of the model named with --judge-model.
type Spending struct {
	Model string `json:"model"`
	// Requests counts the model's replies, and Tokens their input and output.
	Requests int `json:"requests"`
	Tokens   int `json:"tokens"`
	// Cached counts the questions that had been answered before, which cost nothing.
	Cached int `json:"cached"`
}
