package agent

import "github.com/skillcheck/skillcheck/internal/agent/skillparse"

// ReadSkill returns what each of [Hosts] extracts from f, and the obstacles in f.
// Every reading that is not intact is listed under an obstacle.
func ReadSkill(f *skillparse.File) ([]skillparse.Reading, []skillparse.Obstacle) {
	readings, obstacles := make([]skillparse.Reading, len(Hosts)), f.Obstacles()
	for i, host := range Hosts {
		readings[i] = f.Read(host.ReadSkill)
		readings[i].Host, readings[i].Title = host.Name, host.Title
		obstacles = f.Blame(obstacles, readings[i], host.ReadSkill)
	}
	return readings, obstacles
}
