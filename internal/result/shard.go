package result

// A Shard labels the result of one part of a suite.
type Shard struct {
	// Index counts from 1 to Total.
	Index int `json:"index"`
	Total int `json:"total"`
	// Suite is a digest of all that was dealt out, and so the same in each shard of one run.
	Suite string `json:"suite"`
}
