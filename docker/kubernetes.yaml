# Push the image to your registry, name it below, then:
#     kubectl apply -f docker/kubernetes.yaml
apiVersion: apps/v1
kind: Deployment
metadata:
  name: wireframe
spec:
  # The autoscaler sets the number of replicas.
  selector:
    matchLabels: {app.kubernetes.io/name: wireframe}
  strategy:
    rollingUpdate: {maxUnavailable: 0, maxSurge: 1}
  template:
    metadata:
      labels: {app.kubernetes.io/name: wireframe}
      annotations: {prometheus.io/scrape: "true", prometheus.io/port: "8080"}
    spec:
      automountServiceAccountToken: false
      # Links would fill the environment with WIREFRAME_ variables that are no settings of ours.
      enableServiceLinks: false
      terminationGracePeriodSeconds: 50 # WIREFRAME_DRAIN_DELAY, plus WIREFRAME_TIMEOUT, plus slack
      securityContext:
        runAsNonRoot: true
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: wireframe
          image: wireframe:0.2.0
          ports:
            - {name: http, containerPort: 8080}
          env:
            # After SIGTERM, go on serving until the pod has dropped out of the service.
            - {name: WIREFRAME_DRAIN_DELAY, value: "5"}
            - name: WIREFRAME_TOKEN
              valueFrom:
                secretKeyRef: {name: wireframe, key: token, optional: true}
          # The server sizes its threads and its memory budget from these limits.
          resources:
            requests: {cpu: "1", memory: 2Gi}
            limits: {cpu: "2", memory: 2Gi}
          readinessProbe:
            httpGet: {path: /healthz, port: http}
            periodSeconds: 2
            timeoutSeconds: 2
          livenessProbe:
            httpGet: {path: /healthz, port: http}
            periodSeconds: 10
            timeoutSeconds: 5
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
---
apiVersion: v1
kind: Service
metadata:
  name: wireframe
spec:
  selector: {app.kubernetes.io/name: wireframe}
  ports:
    - {name: http, port: 80, targetPort: http}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: wireframe
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: wireframe}
  minReplicas: 2
  maxReplicas: 10
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: {type: Utilization, averageUtilization: 70}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: wireframe
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {app.kubernetes.io/name: wireframe}
